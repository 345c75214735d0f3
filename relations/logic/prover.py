"""Proves as much of one logic form as another supports."""

from collections.abc import Collection, Mapping
from functools import cached_property

from relations.lexicon.lists import NO_LISTS, WordLists
from relations.logic.axioms import Match, concept_matches, gain, relation_match
from relations.logic.conflicts import judge_conflicts
from relations.logic.forms import LogicForm, Predicate
from relations.logic.proof import Proof, Step
from relations.logic.search import best_binding

MAX_VALUES = 10  # tried for one variable: the best, and among equals those at the same place in the text

Given = Mapping[int, Collection[int]]  # confines some of the goal's variables to chosen values


def prove(goal: LogicForm, premise: LogicForm, *, drop_unbound: bool = True, lists: WordLists = NO_LISTS) -> Proof:
    """Prove `goal` from `premise`, dropping what cannot be proved.

    With `drop_unbound`, a relation or name type goes too when no concept of one of its variables is proved, so that
    unrelated words in the same structure do not count.
    """
    return Prover(goal, premise, drop_unbound=drop_unbound, lists=lists).prove()


class Prover:
    """Does the lexical work for a pair of forms once, for any number of proofs."""

    def __init__(
        self, goal: LogicForm, premise: LogicForm, *, drop_unbound: bool = True, lists: WordLists = NO_LISTS
    ) -> None:
        self.goal, self.premise, self._drop_unbound = goal, premise, drop_unbound
        self._matches = {p: concept_matches(p, premise, lists) for p in goal.predicates if p.kind != "SR"}
        self._described = {p.args[0] for p in self._matches if p.kind != "NE"}
        self._other_names = {p.args: (p.name,) for p in goal.implied if p.rule in ("syntax", "semantic role")}
        self._relations: dict[tuple[Predicate, int, int], Match | None] = {}

    def prove(self, given: Given | None = None, *, part: LogicForm | None = None) -> Proof:
        """The best proof of the goal, or of a `part` of it such as one of its modes."""
        goal, given = part or self.goal, given or {}
        proof = self._prove(goal, given, counting=False)
        if not proof.complete and all(self._provable[p] for p in goal.predicates if p.kind != "SR"):
            # The heaviest proof may drop a predicate that a lighter one keeps.
            fullest = self._prove(goal, given, counting=True)
            if fullest.complete and not proof.contradictions:
                return fullest
        return proof

    @cached_property
    def _provable(self) -> dict[Predicate, bool]:
        return {p: any(not match.clashes for match in found.values()) for p, found in self._matches.items()}

    def _prove(self, goal: LogicForm, given: Given, *, counting: bool) -> Proof:
        worth = (lambda match: float(not match.clashes)) if counting else gain
        relations = [p for p in goal.predicates if p.kind == "SR"]
        options: dict[int, dict[int, float]] = {}
        for predicate in sorted((p for p in goal.predicates if p.kind != "SR"), key=lambda p: p.kind == "NE"):
            variable = predicate.args[0]
            gains = options.setdefault(variable, {})
            confined = predicate.kind == "NE" and self._drop_unbound and variable in self._described
            for value, match in self._matches[predicate].items():
                if value in gains or not confined:
                    gains[value] = gains.get(value, 0.0) + worth(match)
        for variable, gains in options.items():
            if len(gains) > MAX_VALUES:
                nearest = sorted(gains, key=lambda value: (-gains[value], abs(value - variable)))
                options[variable] = {value: gains[value] for value in nearest[:MAX_VALUES]}
        for variable, values in given.items():
            options[variable] = {value: options.get(variable, {}).get(value, 0.0) for value in values}
        free = {v for p in relations for v in p.args if v not in given} - (
            self._described if self._drop_unbound else set()
        )
        tables = [self._table(relation, options, free) for relation in relations]
        for relation, table in zip(relations, tables, strict=True):
            for place, variable in enumerate(relation.args):
                if variable in free:
                    options[variable] = {args[place]: 0.0 for args in table} | options.get(variable, {})
        links = [
            (p.args[0], p.args[1], {args: worth(match) for args, match in table.items()})
            for p, table in zip(relations, tables, strict=True)
        ]
        binding = best_binding(options, links)
        found = dict(zip(relations, tables, strict=True))
        steps = []
        for predicate in goal.predicates:
            first, last = binding.get(predicate.args[0], -1), binding.get(predicate.args[-1], -1)
            best = (
                found[predicate].get((first, last)) if predicate.kind == "SR" else self._matches[predicate].get(first)
            )
            if best is None:
                lost = (variable not in binding and variable not in free for variable in predicate.args)
                unbound = predicate.kind in ("SR", "NE") and self._drop_unbound and any(lost)
                steps.append(
                    Step(predicate, None, "unbound", "unbound")
                    if unbound
                    else Step(predicate, None, "not stated", "not stated")
                )
            elif best.clashes:
                steps.append(Step(predicate, best.fact, "contradicted", best.reason))
            else:
                steps.append(Step(predicate, best.fact, "proved", best.reason, best.weight))
        return Proof(goal, self.premise, judge_conflicts(steps, binding, self.premise), binding)

    def _table(
        self, relation: Predicate, options: Mapping[int, Collection[int]], free: Collection[int]
    ) -> dict[tuple[int, int], Match]:
        """The relation's match for each pair of values that its variables can take."""
        links, (first, second) = self.premise.links, relation.args
        if first in free or second in free:
            pairs = [
                (a, b)
                for a, b in links
                if (first in free or a in options[first]) and (second in free or b in options[second])
            ]
        else:
            pairs = [(a, b) for a in options.get(first, ()) for b in options.get(second, ()) if (a, b) in links]
        table = {}
        for pair in pairs:
            if (key := (relation, *pair)) not in self._relations:
                self._relations[key] = relation_match(relation, links[pair], self._other_names.get(relation.args, ()))
            if match := self._relations[key]:
                table[pair] = match
        return table
