"""What a premise implies beyond what it states. Each rule maps predicates to more predicates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from relations.lexicon.chains import antonyms, category, doers
from relations.lexicon.lists import WordLists
from relations.logic.forms import Predicate

CONVERSE = {"GREATER": "LESSER", "LESSER": "GREATER", "BEFORE": "AFTER", "AFTER": "BEFORE"}
SYMMETRIC_VERBS = frozenset("marry meet date divorce resemble equal border match fight adjoin neighbor".split())
MUTUAL_VERBS = frozenset(  # whose other party follows "with"
    "talk speak chat agree argue negotiate work cooperate collaborate compete play dance live collide merge".split()
)
# The verb that tells the same event from the other side, and how the roles change with it.
_FROM_TAKER = {"AGENT": "GOAL", "SOURCE": "AGENT"}
_FROM_GIVER = {"AGENT": "SOURCE", "GOAL": "AGENT", "RECIPIENT": "AGENT"}
_EXCHANGED = {"AGENT": "THEME", "THEME": "AGENT"}
_CONVERSE_VERBS: dict[str, list[tuple[str, dict[str, str]]]] = defaultdict(list)
for _giver, _taker in (
    ("sell", "buy"),
    ("lend", "borrow"),
    ("give", "receive"),
    ("send", "receive"),
    ("teach", "learn"),
):
    _CONVERSE_VERBS[_giver].append((_taker, _FROM_GIVER))
    _CONVERSE_VERBS[_taker].append((_giver, _FROM_TAKER))
for _verb, _converse, _roles in (
    *((verb, verb, _EXCHANGED) for verb in sorted(SYMMETRIC_VERBS)),
    *(("precede", "follow", _EXCHANGED), ("follow", "precede", _EXCHANGED), ("succeed", "precede", _EXCHANGED)),
    *((verb, "lose", {"AGENT": "GOAL", "THEME": "AGENT"}) for verb in ("beat", "defeat")),
    *((verb, "win", {"THEME": "RELATED"}) for verb in ("beat", "defeat")),
    *((verb, verb, {"AGENT": "MANNER", "MANNER": "AGENT"}) for verb in sorted(MUTUAL_VERBS)),
    ("lose", "beat", {"AGENT": "THEME", "GOAL": "AGENT", "THEME": "RELATED"}),
    ("own", "belong", {"AGENT": "GOAL"}),
    ("belong", "own", {"GOAL": "AGENT", "AGENT": "THEME"}),
):
    _CONVERSE_VERBS[_verb].append((_converse, _roles))
_GROUPS = frozenset(
    "group number lot couple pair kind type sort set series piece bunch variety form all some each".split()
)
_BECOMING = frozenset("become remain stay turn work serve act name call elect appoint know consider seem".split())
_ENTITY_NOUNS = {"person": "person", "org": "organization", "gpe": "place", "loc": "place", "norp": "nationality"}
_MAX_NEIGHBOURS = 8


class Inference:
    """The rules over one premise. New events and scales get variables from `first_variable` on."""

    def __init__(self, facts: Sequence[Predicate], first_variable: int, lists: WordLists) -> None:
        self._lists, self._fresh = lists, count(first_variable)
        self._concepts = [fact for fact in facts if fact.kind != "SR"]
        self._relations = [fact for fact in facts if fact.kind == "SR"]
        self._about: dict[int, list[Predicate]] = defaultdict(list)
        self._below: dict[int, list[Predicate]] = defaultdict(list)
        self._above: dict[int, list[Predicate]] = defaultdict(list)
        for concept in self._concepts:
            self._about[concept.args[0]].append(concept)
        for relation in self._relations:
            self._below[relation.args[0]].append(relation)
            self._above[relation.args[1]].append(relation)

    def __iter__(self) -> Iterator[Predicate]:
        for concept in self._concepts:
            if concept.kind == "V":
                yield from self._other_sides(concept)
                yield from self._doer_of_verb(concept)
                yield from self._states(concept)
            elif concept.kind == "N" and not concept.sort:
                yield from self._verb_of_doer(concept)
                yield from self._members(concept)
            elif concept.kind == "NE" and concept.name in _ENTITY_NOUNS:
                yield _implied(concept, "kind of name", 0.7, kind="N", name=_ENTITY_NOUNS[concept.name])
            yield from self._scale(concept)
        for relation in self._relations:
            if relation.name in ("BEFORE", "AFTER"):
                yield _implied(relation, "converse", 1, name=CONVERSE[relation.name], args=relation.args[::-1])
        yield from self._loose_links()

    def _retold(self, concept: Predicate, names: Sequence[str], roles: dict[str, str]) -> Iterator[Predicate]:
        """The concept's event or scale under other names, on a new variable and with its roles renamed."""
        old, new = concept.args[0], next(self._fresh)
        for name in names:
            yield _implied(concept, "converse", 0.95, name=name, args=(new,))
        for relation in self._below[old]:
            name = roles.get(relation.name, relation.name)
            yield _implied(relation, "converse", 0.95, name=name, args=(new, relation.args[1]))
        for relation in self._above[old]:
            yield _implied(relation, "converse", 0.95, args=(relation.args[0], new))

    def _other_sides(self, verb: Predicate) -> Iterator[Predicate]:
        """Ann sold it to Bo, so Bo bought it from Ann."""
        present = {relation.name for relation in self._below[verb.args[0]]}
        for name, roles in _CONVERSE_VERBS.get(verb.name, ()):
            mutual = verb.name not in MUTUAL_VERBS or self._has_partner(verb.args[0])
            if mutual and (any(roles.get(role, role) == "AGENT" for role in present) or name == "belong"):
                yield from self._retold(verb, [name], roles)

    def _has_partner(self, event: int) -> bool:
        """Whether what follows "with" is of a kind with the subject, unlike in "Ann played with a ball"."""

        def kinds(role: str) -> set[str]:
            nouns = (c for r in self._below[event] if r.name == role for c in self._about[r.args[1]] if c.kind == "N")
            return {"noun.person" if noun.sort else category(noun.name) for noun in nouns}

        return not kinds("AGENT").isdisjoint(kinds("MANNER"))

    def _scale(self, scale: Predicate) -> Iterator[Predicate]:
        """Ann runs faster than Bo, so Bo runs too, and more slowly."""
        ends = [r for r in self._below[scale.args[0]] if r.name in ("GREATER", "LESSER") and r.rule != "degree word"]
        if not ends or scale.kind == "NE":
            return
        names = [*antonyms(scale.name, "ar"), *self._lists.antonyms.get(scale.name, ())]
        yield from self._retold(scale, list(dict.fromkeys(names)), CONVERSE)
        for other in (end for end in ends if end.name != ends[0].name):
            for relation in self._above[ends[0].args[1]]:
                if relation.name in ("AGENT", "THEME"):
                    yield _implied(relation, "comparison", 0.95, args=(relation.args[0], other.args[1]))

    def _doer_of_verb(self, verb: Predicate) -> Iterator[Predicate]:
        """Bell invented the telephone, so Bell is its inventor. Ann has a car, so it is Ann's."""
        roles = self._below[verb.args[0]]
        nouns = doers(verb.name, "v")
        for agent in (role.args[1] for role in roles if role.name == "AGENT"):
            for noun in nouns:
                yield _implied(verb, "doer", 0.85, kind="N", name=noun, args=(agent,), time="")
            for theme in (role for role in roles if role.name == "THEME" and not verb.negated):
                if nouns:
                    yield _implied(theme, "doer", 0.85, name="POSSESSION", args=(agent, theme.args[1]))
                if verb.name in ("have", "own", "possess"):
                    yield _implied(theme, "having", 0.9, name="POSSESSION", args=(theme.args[1], agent))

    def _verb_of_doer(self, noun: Predicate) -> Iterator[Predicate]:
        """The telephone's inventor invented it. Ann's car is one that she has."""
        thing = noun.args[0]
        owners = [r for r in self._below[thing] if r.name in ("POSSESSION", "COMPOUND", "THEME", "PART")]
        for verb in doers(noun.name, "n")[:2]:
            event = next(self._fresh)
            yield _implied(noun, "doer", 0.85, kind="V", name=verb, args=(event,), time="")
            yield _implied(noun, "doer", 0.85, kind="SR", name="AGENT", args=(event, thing), negated=False)
            yield from (_implied(r, "doer", 0.85, name="THEME", args=(event, r.args[1])) for r in owners)
        for owner in (r for r in owners if r.name in ("POSSESSION", "PART")):
            event = next(self._fresh)
            yield _implied(owner, "having", 0.7, kind="V", name="have", args=(event,))
            yield _implied(owner, "having", 0.9, name="AGENT", args=(event, owner.args[1]))
            yield _implied(noun, "having", 0.9, kind="SR", name="THEME", args=(event, thing), negated=False)
        if noun.time and category(noun.name) == "noun.person":  # "Ann is a nurse" gives Ann's job
            for name in ("job", "profession"):
                yield _implied(noun, "occupation", 0.7, name=name)
            yield _implied(noun, "occupation", 0.9, kind="SR", name="POSSESSION", args=(thing, thing), negated=False)

    def _states(self, verb: Predicate) -> Iterator[Predicate]:
        """Ann became a nurse, or works as one, so she is one."""
        if verb.name not in _BECOMING:
            return
        roles = self._below[verb.args[0]]
        states = [r.args[1] for r in roles if r.name in ("VALUE", "RELATED") and r.rule in ("", "syntax")]
        themes = [r.args[1] for r in roles if r.name == "THEME" and r.args[1] not in states]
        holders = themes or [r.args[1] for r in roles if r.name == "AGENT"]
        time = "present" if verb.name in ("become", "turn") and verb.time == "past" else verb.time
        for holder, state in ((holder, state) for holder in holders for state in states if holder != state):
            for concept in self._about[state]:
                if concept.kind == "M":
                    yield _implied(concept, "state", 0.9, kind="SR", name="VALUE", args=(holder, state), negated=False)
                else:
                    yield _implied(concept, "state", 0.9, args=(holder,), negated=verb.negated, time=time)
            yield from (_implied(r, "state", 0.9, args=(holder, r.args[1])) for r in self._below[state])

    def _members(self, noun: Predicate) -> Iterator[Predicate]:
        """What a group of men does, the men do."""
        if noun.name in _GROUPS:
            for whole in (r for r in self._below[noun.args[0]] if r.name == "POSSESSION"):
                for relation in self._above[noun.args[0]]:
                    yield _implied(relation, "members", 0.9, args=(relation.args[0], whole.args[1]))

    def _loose_links(self) -> Iterator[Predicate]:
        """Parses of one meaning differ in what hangs from what, so words one or two steps apart are RELATED."""
        direct = {relation.args for relation in self._relations}
        found: dict[tuple[int, ...], Predicate] = {}

        def add(first: int, second: int, source: Predicate, weight: float) -> None:
            if (first, second) not in direct and (first, second) not in found:
                start, end = source.start_char, source.end_char
                found[first, second] = Predicate(
                    "SR", "RELATED", (first, second), start, end, False, "", "", "nearby", weight
                )

        for relation in self._relations:
            add(relation.args[1], relation.args[0], relation, 1.0)
        for relation in self._relations:
            top, middle = relation.args
            for lower in self._below[middle][:_MAX_NEIGHBOURS]:
                if lower.name in ("TIME", "LOCATION", "CAUSE", "PURPOSE") and (top, lower.args[1]) not in direct:
                    yield _implied(lower, "nearby", 0.7, args=(top, lower.args[1]))
                add(top, lower.args[1], lower, 0.8)
            for sibling in self._below[top][:_MAX_NEIGHBOURS]:
                if sibling.args[1] != middle:
                    add(middle, sibling.args[1], sibling, 0.7)
        yield from found.values()
        for variable, concepts in self._about.items():
            if len(concepts) > 1:  # "the poet Keats" follows from "Keats, a poet"
                for name in ("COMPOUND", "VALUE"):
                    yield _implied(
                        concepts[0], "same thing", 0.9, kind="SR", name=name, args=(variable,) * 2, negated=False
                    )


def _implied(source: Predicate, rule: str, weight: float, **changes: object) -> Predicate:
    return source._replace(rule=rule, weight=source.weight * weight, **changes)  # type: ignore[arg-type]
