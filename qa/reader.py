"""The extractive reader, which proposes spans, and the cross-encoder, which says where to look."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indexing.records import Passage
from relations.models.encoder import Encoder
from relations.sentences import Span

READER = "deepset/tinyroberta-squad2"
CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"

WINDOW_TOKENS = 384  # the length that the reader was trained on
OVERLAP_TOKENS = 96
MAX_QUESTION_TOKENS = 128
MAX_CONTEXT_TOKENS = 32
MAX_ANSWER_TOKENS = 60
SPANS_PER_PASSAGE = 16
_UNREAD = -20.0  # the logit of a token that was left out


@dataclass(frozen=True)
class SpanScores:
    """The reader's opinion of every span of one passage."""

    offsets: np.ndarray  # (tokens, 2), in characters
    logits: np.ndarray  # (tokens, start and end), less those of "no answer"
    best: list[tuple[Span, float]]  # the likeliest spans, each with its probability if the passage holds an answer

    @cached_property
    def top_margin(self) -> float:
        return self.margin(self.best[0][0]) if self.best else -np.inf

    def margin(self, span: Span) -> float:
        """The span's logit less that of "no answer"."""
        first, last = self._tokens(span)
        return float(self.logits[first, 0] + self.logits[last, 1])

    def expected_overlap(self, span: Span) -> float:
        """The span's F1 against the reader's spans, weighted by their probabilities."""
        return sum(share * overlap(span, other) for other, share in self.best)

    def _tokens(self, span: Span) -> tuple[int, int]:
        first = min(int(self.offsets[:, 1].searchsorted(span[0], side="right")), len(self.offsets) - 1)
        return first, max(int(self.offsets[:, 0].searchsorted(span[1])) - 1, first)


def overlap(one: Span, other: Span) -> float:
    """F1 over characters."""
    return 2 * max(min(one[1], other[1]) - max(one[0], other[0]), 0) / (one[1] - one[0] + other[1] - other[0])


def reader_name(name: str | None = None) -> str:
    """The reader in force: the one named, or that in RELQA_READER, or the default."""
    return os.path.expanduser(name or os.environ.get("RELQA_READER") or READER)  # noqa: PTH111 (it never raises)


class Reader:
    name = READER

    def __init__(self, name: str = READER) -> None:
        self.name = name

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self.name, reader=True)

    @cached_property
    def _cross_encoder(self) -> Encoder:
        return Encoder(CROSS_ENCODER)

    def warm_up(self) -> None:
        _ = self._encoder.session, self._cross_encoder.session

    def read(self, question: str, passage: Passage, without: Sequence[Span] = ()) -> SpanScores:
        """Score the passage's spans, reading it as if the parts `without` were not there."""
        encoder, text = self._encoder, passage.text
        asked = encoder.tokenize(question).ids[:MAX_QUESTION_TOKENS]
        lead = encoder.tokenize(_lead(passage)).ids[:MAX_CONTEXT_TOKENS]
        # The space gives the first word its usual token, and the reader never saw a line end in training.
        tokens = encoder.tokenize(" " * bool(lead) + text.replace("\n", " "))
        offsets = np.maximum(np.array(tokens.offsets).reshape(-1, 2) - bool(lead), 0)
        kept = np.ones(len(offsets), dtype=bool)
        for start, end in without:
            kept &= (offsets[:, 1] <= start) | (offsets[:, 0] >= end)
        ids, places = np.array(tokens.ids)[kept].tolist(), np.flatnonzero(kept)
        logits = np.full(offsets.shape, _UNREAD)
        for window in windows(len(ids), WINDOW_TOKENS - len(asked) - len(lead) - 4):
            found = self._run(encoder, asked, lead + ids[window])
            logits[places[window]] = np.maximum(logits[places[window]], found[-1 - len(ids[window]) : -1] - found[0])
        starts, ends = (
            np.where(fit & kept, logits[:, side], -np.inf)
            for side, fit in enumerate(_word_edges(text, offsets.tolist()))
        )
        best = [
            ((int(offsets[a, 0]), int(offsets[b, 1])), share)
            for a, b, share in best_spans(starts, ends, SPANS_PER_PASSAGE)
        ]
        return SpanScores(
            offsets, logits, [(s, share) for s, share in best if not any(overlap(s, gap) for gap in without)]
        )

    def relevance(self, question: str, passage: Passage) -> float:
        """The cross-encoder's logit that the passage bears on the question."""
        encoder = self._cross_encoder
        asked = encoder.tokenize(question).ids[:MAX_QUESTION_TOKENS]
        ids = encoder.tokenize(f"{_lead(passage)} {passage.text}").ids
        return float(self._run(encoder, asked, ids[: WINDOW_TOKENS - len(asked)])[0, 0])

    def _run(self, encoder: Encoder, asked: list[int], text: list[int]) -> np.ndarray:
        return encoder.run(asked, text)


def windows(length: int, size: int) -> Iterator[slice]:
    """Slices of at most `size` that cover `length` tokens, overlapping so that every answer fits whole in one."""
    for start in range(0, max(length - OVERLAP_TOKENS, min(length, 1)), size - OVERLAP_TOKENS):
        yield slice(start, start + size)


def best_spans(starts: np.ndarray, ends: np.ndarray, count: int) -> list[tuple[int, int, float]]:
    """(first token, last token, probability among all spans) for the best spans."""
    if not len(starts):
        return []
    padded = np.concatenate([ends, np.full(MAX_ANSWER_TOKENS - 1, -np.inf)])
    scores = (starts[:, None] + np.lib.stride_tricks.sliding_window_view(padded, MAX_ANSWER_TOKENS)).ravel()
    if not np.isfinite(top := scores.max()):
        return []
    total = np.exp(scores - top).sum()
    chosen = np.argpartition(-scores, count)[:count]
    spans = []
    for cell in chosen[np.argsort(-scores[chosen])].tolist():
        first, extra = divmod(cell, MAX_ANSWER_TOKENS)
        if np.isfinite(scores[cell]):
            spans.append((first, first + extra, float(np.exp(scores[cell] - top) / total)))
    return spans


def _lead(passage: Passage) -> str:
    """The title and headings that the text does not itself begin with, for the models to read first."""
    parts = [part for part in passage.context.split(" > ") if f"{part}\n" not in passage.text[:200] and part]
    return "".join(f"{part}. " for part in parts).rstrip()


def _word_edges(text: str, offsets: Sequence[Sequence[int]]) -> tuple[np.ndarray, np.ndarray]:
    """Which tokens may open an answer and which may close it: none is blank, and none cuts a word or a number."""

    def cuts(at: int) -> bool:
        left, right = text[max(at - 2, 0) : at].rjust(2), text[at : at + 2].ljust(2)
        return (
            (left[1].isalnum() and right[0].isalnum() and max(left[1], right[0]) < "\u2e80")  # CJK has no spaces
            or (left[1].isdigit() and right[0] in ".," and right[1].isdigit())
            or (left[0].isdigit() and left[1] in ".," and right[0].isdigit())
        )

    filled = np.array([bool(text[start:end].strip()) for start, end in offsets], dtype=bool)
    opens, closes = (np.array([not cuts(edges[side]) for edges in offsets], dtype=bool) for side in (0, 1))
    return opens & filled, closes & filled
