"""What an aligner returns."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from relations.sentences import Span

TYPES = ("EQUI", "OPPO", "SPE1", "SPE2", "SIMI", "REL")  # of aligned chunks; the rest are ALIC or NOALI


@dataclass(frozen=True, slots=True)
class Chunk:
    """One side of a link: a slice of its sentence or, in a many-to-many link, several slices."""

    text: str  # with " … " between slices
    spans: tuple[Span, ...]  # half-open character offsets

    @property
    def start_char(self) -> int:
        return self.spans[0][0]

    @property
    def end_char(self) -> int:
        return self.spans[-1][1]

    @classmethod
    def of(cls, sentence: str, spans: Iterable[Span]) -> "Chunk":
        """Spans with only white space between them become one slice."""
        joined: list[Span] = []
        for start, end in sorted(spans):
            touching = joined and not sentence[joined[-1][1] : start].strip()
            joined.append((joined.pop()[0] if touching else start, end))
        return cls(" … ".join(sentence[start:end] for start, end in joined), tuple(joined))


@dataclass(frozen=True, slots=True)
class Link:
    left: Chunk | None  # None on one side for ALIC and NOALI
    right: Chunk | None
    label: str
    score: int  # 0 to 5
    rule: str


@dataclass(frozen=True, slots=True)
class Alignment:
    """Every chunk is in exactly one link. Links follow the left sentence, and unaligned right chunks come last."""

    left: str
    right: str
    links: list[Link]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
