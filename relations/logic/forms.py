"""Logic forms: conjunctions of predicates over variables."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

CONCEPT_KINDS = ("N", "V", "M", "O")  # noun, verb, modifier, other


@dataclass(frozen=True, slots=True)
class Predicate:
    """A concept such as `door_N(x4)`, a name's type `person_NE(x1)`, or a relation `THEME_SR(x2, x4)`."""

    kind: str
    name: str
    args: tuple[int, ...]
    start_char: int = 0  # of the word; for a relation, of its second argument
    end_char: int = 0
    negated: bool = False

    def __str__(self) -> str:
        variables = ", ".join(f"x{arg + 1}" for arg in self.args)
        return f"{'-' * self.negated}{self.name}_{self.kind}({variables})"


@dataclass(frozen=True)
class LogicForm:
    """What a sentence says. A variable is the index of the token that heads its phrase."""

    text: str
    predicates: tuple[Predicate, ...]

    def __str__(self) -> str:
        return " & ".join(map(str, self.predicates))

    @cached_property
    def by_name(self) -> dict[str, list[Predicate]]:
        """The predicates of one variable, by name."""
        index = defaultdict(list)
        for predicate in self.predicates:
            if predicate.kind != "SR":
                index[predicate.name].append(predicate)
        return dict(index)

    @cached_property
    def relations(self) -> list[Predicate]:
        return [predicate for predicate in self.predicates if predicate.kind == "SR"]
