"""What a user is told about an index, and about a change to it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Skipped:
    path: str
    reason: str


@dataclass(slots=True)
class Report:
    """What one change to an index did, as lists of paths."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Indexed:
    path: str
    passages: int


@dataclass(frozen=True, slots=True)
class Status:
    """What an index holds, in order of path."""

    documents: list[Indexed]
    skipped: list[Skipped]  # as of the last run over each path

    @property
    def passages(self) -> int:
        return sum(document.passages for document in self.documents)
