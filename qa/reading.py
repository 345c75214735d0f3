"""Chooses which passages to read: one if that settles it, more only when there is doubt."""

from collections.abc import Sequence
from dataclasses import dataclass

from indexing.records import Hit
from qa.reader import Reader, ReaderSpan

DEPTH = 5  # passages retrieved
CLOSE_SCORE = 0.9  # a runner-up with this share of the best BM25 score leaves doubt
READ_IN_DOUBT = 2


@dataclass(frozen=True, slots=True)
class Reading:
    hit: Hit
    rank: int  # by retrieval
    spans: list[ReaderSpan]
    relevance: float | None = None  # None when the cross-encoder was not needed


def read_hits(reader: Reader, question: str, hits: Sequence[Hit]) -> list[Reading]:
    first = Reading(hits[0], 0, reader.read(question, hits[0].passage))
    sure = bool(first.spans) and first.spans[0].margin > 0
    if len(hits) == 1 or (sure and hits[1].score < CLOSE_SCORE * hits[0].score):
        return [first]
    relevance = [reader.relevance(question, hit.passage) for hit in hits]
    chosen = sorted(range(len(hits)), key=lambda rank: -relevance[rank])[:READ_IN_DOUBT]
    return [
        Reading(hits[rank], rank, reader.read(question, hits[rank].passage) if rank else first.spans, relevance[rank])
        for rank in sorted({0, *chosen})
    ]
