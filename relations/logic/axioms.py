"""When one predicate proves another, and when it speaks against it."""

from collections.abc import Collection
from typing import NamedTuple

from relations.lexicon import chains
from relations.lexicon.lists import WordLists
from relations.logic.forms import CORE, LogicForm, Predicate

LOOSE = 0.5  # the weight of a relation that holds under another name
_ORDERING = ("GREATER", "LESSER", "BEFORE", "AFTER")
_NO_ROLE = ("doer", "having", "same thing", "occupation")  # rules whose relations are no part of an event
_EXCLUSIVE = {  # a thing in one of these roles is, for that reason, not in the other
    frozenset(pair.split())
    for pair in ("AGENT THEME", "AGENT RECIPIENT", "GREATER LESSER", "BEFORE AFTER", "SOURCE GOAL")
}
_CLOSE = {
    (one, other)
    for family in ("CAUSE PURPOSE", "RECIPIENT GOAL", "POSSESSION PART COMPOUND", "VALUE COMPOUND QUANTITY ISA")
    for one in family.split()
    for other in family.split()
} | {("BEFORE", "TIME"), ("AFTER", "TIME"), ("GOAL", "LOCATION"), ("SOURCE", "LOCATION"), ("RECIPIENT", "THEME")}


class Match(NamedTuple):
    """`fact` proves a goal's predicate with this weight, or, if it `clashes`, speaks against it as surely."""

    weight: float
    reason: str
    fact: Predicate
    clashes: bool = False


def concept_matches(goal: Predicate, premise: LogicForm, lists: WordLists) -> dict[int, Match]:
    """The best match for each of the premise's variables that has one."""
    found: dict[int, Match] = {}
    wanted = chains.meanings(goal.name, goal.pos) if goal.pos else {}
    opposed = lists.antonyms.get(goal.name, ())
    for fact, follows, excludes in premise.concepts:
        if fact.name == goal.name and (fact.kind == "NE") == (goal.kind == "NE"):
            match = _qualified(goal, fact, 1.0, "identity", False)
        elif fact.name in opposed:
            match = _qualified(goal, fact, 1.0, "antonym", True)
        elif follows.keys().isdisjoint(wanted.keys()) and excludes.keys().isdisjoint(wanted.keys()):
            continue
        else:
            chain, opposition = chains.strongest(follows, wanted), chains.strongest(excludes, wanted)
            if opposition and opposition.weight >= max(0.5, chain.weight if chain else 0):
                match = _qualified(goal, fact, *opposition, True)
            elif fact.rule in _NO_ROLE and (not chain or chain.kind != "synonym"):
                continue
            elif chain and not (fact.negated and chain.kind == "hypernym"):  # no dog, but perhaps an animal
                match = _qualified(goal, fact, *chain, False)
            else:
                continue
        old = found.get(fact.args[0])
        if old is None or gain(match) > gain(old):
            found[fact.args[0]] = match
    return found


def relation_match(goal: Predicate, facts: list[Predicate], other_names: Collection[str] = ()) -> Match | None:
    """The best proof of a relation among the facts that link two of the premise's variables.

    `other_names` are what the relation may be, where the parser and the role labeller disagree about it.
    """
    best, other_names = None, () if goal.name in _ORDERING else other_names
    for fact in facts:
        weight = max(relation_weight(fact, goal.name), 0.9 * (fact.name in other_names)) * fact.weight
        if weight and (best is None or weight > best.weight):
            reason = fact.rule or ("identity" if fact.name == goal.name else "related role")
            clashes = fact.negated != goal.negated
            best = Match(weight, "negation" if clashes else reason, fact, clashes)
    if best and (best.fact.name == goal.name or (goal.name in CORE and best.fact.name in other_names)):
        return best
    for fact in facts:
        if frozenset((fact.name, goal.name)) in _EXCLUSIVE:
            return Match(fact.weight, "swapped roles" if goal.name in CORE else "reversed order", fact, True)
    return best


def relation_weight(fact: Predicate, wanted: str) -> float:
    """How surely the fact's relation implies the wanted one."""
    known = fact.name
    if known == wanted:
        return 1.0
    if (known, wanted) in _CLOSE:
        return 0.85
    if wanted in _ORDERING or (wanted in CORE and (known in CORE or fact.rule in _NO_ROLE)):
        return 0.0
    return 0.85 if wanted == "RELATED" else LOOSE


def gain(match: Match) -> float:
    """What binding a variable to this match is worth. A clash binds it too, if nothing proves as much."""
    return match.weight * (0.6 if match.clashes else 1)


def _qualified(goal: Predicate, fact: Predicate, weight: float, reason: str, opposite: bool) -> Match:
    """The match, once polarity and time are allowed for."""
    weight *= fact.weight
    if fact.rule:
        reason = fact.rule if reason == "identity" else f"{reason}, by {fact.rule}"
    if opposite:
        if fact.negated != goal.negated:  # "sad" proves "not happy", and "not happy" suggests "sad"
            return Match(weight * (0.6 if fact.negated else 0.9), f"negated {reason}", fact)
        return Match(weight, "antonym", fact, True)
    ended = fact.time == "ended" and goal.time == "present" and not fact.negated
    if (fact.negated or ended) != goal.negated:
        return Match(weight, "no longer so" if ended else "negation", fact, True)
    if fact.time == "unreal" and goal.time not in ("unreal", ""):
        return Match(weight * 0.6, "only a possibility", fact)
    if {fact.time, goal.time} in ({"past", "present"}, {"ended", "present"}) and not ended:
        return Match(weight * (0.45 if goal.time == "ended" else 0.85), f"{reason}, in another tense", fact)
    return Match(weight, reason, fact)
