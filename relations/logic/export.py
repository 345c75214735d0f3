"""Logic forms and the prover's axioms as `nltk.sem` expressions."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from nltk.sem import logic

from relations.lexicon.lists import NO_LISTS, WordLists
from relations.logic.axioms import concept_matches, relation_weight
from relations.logic.forms import LogicForm, Predicate


def to_nltk(form: LogicForm, *, implied: bool = False) -> Any:
    """The conjunction under existential quantifiers or, with `implied`, all that the form offers as a premise.

    A premise has constants for its variables, since NLTK's resolution prover lets existential ones unify with anything.
    """
    predicates = form.predicates + form.implied * implied
    if not predicates:
        return logic.ConstantExpression(logic.Variable("true"))
    prefix = "thing" if implied else "x"
    body = reduce(logic.AndExpression, (_atom(p, [f"{prefix}{arg + 1}" for arg in p.args]) for p in predicates))
    variables = [] if implied else sorted({arg for predicate in predicates for arg in predicate.args})
    return _quantified(logic.ExistsExpression, [f"x{variable + 1}" for variable in variables], body)


def axioms(goal: LogicForm, premise: LogicForm, *, lists: WordLists = NO_LISTS) -> list[Any]:
    """The implications that the prover may use to reach the goal's predicates from the premise's."""
    pairs = set()
    for wanted in goal.predicates:
        if wanted.kind == "SR":
            facts = [f for found in premise.links.values() for f in found if f.negated == wanted.negated]
            facts = [fact for fact in facts if relation_weight(fact, wanted.name)]
        else:
            facts = [match.fact for match in concept_matches(wanted, premise, lists).values() if not match.clashes]
        variables = ["x", "y"][: len(wanted.args)]
        for fact in facts:
            if (known := _atom(fact, variables)) != (reached := _atom(wanted, variables)):
                pairs.add(_quantified(logic.AllExpression, variables, logic.ImpExpression(known, reached)))
    return sorted(pairs, key=str)


def _atom(predicate: Predicate, variables: Iterable[str]) -> Any:
    name = "".join(c if c.isalnum() else "_" for c in predicate.name)
    atom = logic.ConstantExpression(logic.Variable(f"{name}_{predicate.kind}"))
    for variable in variables:
        atom = atom(logic.VariableExpression(logic.Variable(variable)))
    return -atom if predicate.negated else atom


def _quantified(quantifier: Any, variables: Sequence[str], body: Any) -> Any:
    for variable in reversed(variables):
        body = quantifier(logic.Variable(variable), body)
    return body
