"""Proves as much of one logic form as another supports."""

from collections.abc import Collection, Mapping

from relations.logic.forms import LogicForm, Predicate
from relations.logic.proof import Proof, Step
from relations.logic.search import best_binding


def prove(goal: LogicForm, premise: LogicForm, *, given: Mapping[int, Collection[int]] | None = None) -> Proof:
    """Prove `goal` from `premise`, dropping what cannot be proved. `given` confines variables to chosen values."""
    matches = {predicate: _matches(predicate, premise) for predicate in goal.predicates}
    options: dict[int, dict[int, float]] = {}
    for predicate, found in matches.items():
        if predicate.kind != "SR":
            gains = options.setdefault(predicate.args[0], {})
            for (value,), step in found.items():
                gains[value] = gains.get(value, 0.0) + step.weight
    described = set(options)
    for predicate in goal.relations:
        for place, variable in enumerate(predicate.args):
            if variable not in described:
                options.setdefault(variable, {}).update({args[place]: 0.0 for args in matches[predicate]})
    for variable, values in (given or {}).items():
        options[variable] = {value: options.get(variable, {}).get(value, 0.0) for value in values}

    links = [
        (p.args[0], p.args[1], {(a, b): step.weight for (a, b), step in matches[p].items()}) for p in goal.relations
    ]
    binding = best_binding(options, links)

    def outcome(predicate: Predicate) -> Step:
        values = tuple(binding.get(variable, -1) for variable in predicate.args)
        unbound = predicate.kind == "SR" and -1 in values
        return matches[predicate].get(values) or Step(predicate, None, "unbound" if unbound else "not stated")

    return Proof(goal, premise, tuple(map(outcome, goal.predicates)), binding)


def _matches(goal: Predicate, premise: LogicForm) -> dict[tuple[int, ...], Step]:
    facts = premise.relations if goal.kind == "SR" else premise.by_name.get(goal.name, [])
    return {
        fact.args: Step(goal, fact, "identity", 1.0)
        for fact in facts
        if fact.name == goal.name and fact.negated == goal.negated
    }
