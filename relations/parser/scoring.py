"""Attachment scores, and whether one parser really beats another."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relations.errors import InputError
from relations.parser.trees import Tree

_SAMPLES = 10_000


@dataclass(frozen=True, slots=True)
class Scores:
    """Percentages. `uas` counts right heads, and `las` right heads with right labels; both leave punctuation out."""

    sentences: int
    words: int
    uas: float
    las: float
    uas_with_punctuation: float
    las_with_punctuation: float
    pos: float
    tags: float


@dataclass(frozen=True, slots=True)
class Gain:
    """In UAS, with its 95% interval. `p` is the share of resampled test sets on which there was no gain."""

    uas: float
    low: float
    high: float
    p: float


def score(gold: Sequence[Tree], parsed: Sequence[Tree]) -> Scores:
    counted, heads, labels, pos, tags = np.concatenate(_marks(gold, parsed)).T
    shares = (heads[counted], (heads & labels)[counted], heads, heads & labels, pos, tags)
    return Scores(len(gold), len(heads), *(100 * int(right.sum()) / max(len(right), 1) for right in shares))


def compare(gold: Sequence[Tree], parsed: Sequence[Tree], baseline: Sequence[Tree]) -> Gain:
    """A paired bootstrap test over sentences."""
    (counted, right), (_, before) = (
        np.array([(marks[:, 0].sum(), (marks[:, 0] & marks[:, 1]).sum()) for marks in _marks(gold, trees)]).T
        for trees in (parsed, baseline)
    )
    random, better = np.random.default_rng(0), right - before
    draws = (random.integers(len(gold), size=len(gold)) for _ in range(_SAMPLES))
    gains = np.array([100 * better[draw].sum() / max(counted[draw].sum(), 1) for draw in draws])
    low, high = np.percentile(gains, [2.5, 97.5]).tolist()
    return Gain(float(100 * better.sum() / max(counted.sum(), 1)), low, high, float((gains <= 0).mean()))


def _marks(gold: Sequence[Tree], parsed: Sequence[Tree]) -> list[np.ndarray]:
    """For each sentence, (word, 5): whether it counts, and has the right head, label, universal tag and own tag."""
    if not gold or [[*tree.words] for tree in gold] != [[*tree.words] for tree in parsed]:
        raise InputError("There are no trees, or they differ in their words: score a parse of the gold sentences.")
    return [
        np.array(
            [
                [not _is_punctuation(word, pos) for word, pos in zip(right.words, right.pos, strict=True)],
                *(np.equal(getattr(right, name), getattr(found, name)) for name in ("heads", "labels", "pos", "tags")),
            ],
            bool,
        ).T
        for right, found in zip(gold, parsed, strict=True)
    ]


def _is_punctuation(word: str, pos: str) -> bool:
    return all(unicodedata.category(sign)[0] == "P" for sign in word) if pos == "_" else pos.upper() == "PUNCT"
