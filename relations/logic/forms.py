"""Logic forms: conjunctions of predicates over variables."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from relations.lexicon.chains import Reach, consequences, opposites
from relations.syntax import Parse

CONCEPT_KINDS = ("N", "V", "M", "O")  # noun, verb, modifier, other
KINDS = (*CONCEPT_KINDS, "SR", "NE")
RELATIONS = (
    "AGENT THEME RECIPIENT MANNER TIME LOCATION SOURCE GOAL CAUSE PURPOSE EXTENT VALUE QUANTITY COMPOUND POSSESSION "
    "PART ISA BEFORE AFTER GREATER LESSER RELATED"
).split()

CORE = ("AGENT", "THEME", "RECIPIENT")
_POS = {"N": "n", "V": "v", "M": "ar"}

Mode = Literal["basic", "semrels", "full"]
MODES: tuple[Mode, ...] = ("basic", "semrels", "full")


class Predicate(NamedTuple):
    """A concept such as `door_N(x4)`, a name's type `person_NE(x1)`, or a relation `THEME_SR(x2, x4)`."""

    kind: str
    name: str
    args: tuple[int, ...]
    start_char: int = 0  # of the word; for a relation, of its second argument
    end_char: int = 0
    negated: bool = False
    sort: str = ""  # for a word that names one thing or value: name, number, ordinal, year, month or weekday
    time: str = ""  # for an event or state: past, present, ended or unreal
    rule: str = ""  # for an implied predicate, the rule that implies it
    weight: float = 1.0  # and how surely

    @property
    def pos(self) -> str:
        """The part of speech under which the lexicon knows the concept, if it can."""
        return "p" if self.sort == "name" else _POS.get(self.kind, "")

    def __str__(self) -> str:
        variables = ", ".join(f"x{arg + 1}" for arg in self.args)
        return f"{'-' * self.negated}{self.name.replace(' ', '_')}_{self.kind}({variables})"


@dataclass(frozen=True)
class LogicForm:
    """What a text says. A variable is the index of the first word that stands for its thing or event.

    `predicates` are stated, and must be proved when the form is a goal. `implied` follow from them or from the text's
    context, and count only when it is a premise.
    """

    text: str
    predicates: tuple[Predicate, ...]
    implied: tuple[Predicate, ...] = field(default=(), repr=False)
    parse: Parse | None = field(default=None, repr=False, compare=False)
    referents: tuple[tuple[int, ...], ...] = field(default=(), repr=False)  # the variables that each word stands for

    def __str__(self) -> str:
        return " & ".join(map(str, self.predicates))

    def in_mode(self, mode: Mode) -> "LogicForm":
        """Basic has no relations. SemRels has only the concepts that relations link, unless that leaves nothing."""
        linked = {arg for predicate in self.predicates if predicate.kind == "SR" for arg in predicate.args}
        if mode == "basic" or (mode == "semrels" and not linked):
            return replace(self, predicates=tuple(p for p in self.predicates if p.kind != "SR"))
        if mode == "semrels":
            return replace(self, predicates=tuple(p for p in self.predicates if p.args[0] in linked))
        return self

    @cached_property
    def concepts(self) -> list[tuple[Predicate, Reach, Reach]]:
        """All the predicates of one variable, each with the meanings that follow from it and those it rules out."""
        return [
            (p, consequences(p.name, pos), opposites(p.name, pos)) if (pos := p.pos) else (p, {}, {})
            for p in self.predicates + self.implied
            if p.kind != "SR"
        ]

    @cached_property
    def links(self) -> dict[tuple[int, ...], list[Predicate]]:
        """All the relations, stated or implied, by their arguments."""
        index = defaultdict(list)
        for predicate in self.predicates + self.implied:
            if predicate.kind == "SR":
                index[predicate.args].append(predicate)
        return dict(index)
