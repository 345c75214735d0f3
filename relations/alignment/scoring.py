"""The measures of SemEval's interpretable similarity task: F1 over weighted links between tokens."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from relations.alignment.records import Chunk
from relations.alignment.wa import Block, Line, token_numbers
from relations.sentences import Span

_IGNORED = frozenset(".,:'`?;\"-")
_LOOSE = frozenset({"SIMI", "SPE1", "SPE2"})


class Scores(NamedTuple):
    alignment: float
    type: float
    score: float
    type_and_score: float


def score_blocks(gold: Sequence[Block], system: Sequence[Block], *, forgiving: bool = False) -> Scores:
    """With `forgiving`, Type+Score follows the 2015 script, which excuses some confusions of type."""
    credits, weights = np.zeros((2, 4)), np.zeros((2, 1))  # recall, then precision
    for expected, given in zip(gold, system, strict=True):
        sides = _links(expected, expected), _links(given, expected)
        earned = {link: _credit(sides[0][link], sides[1][link], forgiving) for link in sides[0].keys() & sides[1]}
        for side, links in enumerate(sides):
            rows, columns = Counter(i for i, _ in links), Counter(j for _, j in links)
            weight = {(i, j): 1 / max(rows[i], columns[j]) for i, j in links}
            weights[side] += sum(weight.values())
            credits[side] += np.array([weight[link] for link in earned]) @ np.reshape([*earned.values()], (-1, 4))
    recall, precision = credits / np.maximum(weights, 1e-9)
    return Scores(*(2 * precision * recall / np.maximum(precision + recall, 1e-9)).tolist())


def _links(block: Block, gold: Block) -> dict[tuple[int, int], Line]:
    left, right = ({n for n, word in enumerate(s.split(" "), 1) if word in _IGNORED} for s in (gold.left, gold.right))
    return {
        (i, j): line for line in block.lines for i in line.left for j in line.right if i not in left and j not in right
    }


def _credit(gold: Line, system: Line, forgiving: bool) -> tuple[float, float, float, float]:
    first, second = (set(line.label.upper().split("_")) for line in (gold, system))
    shared, every = len(first & second), len(first | second)
    closeness = 1 - abs(gold.score - system.score) / 5
    excused = forgiving and (_excused(gold, system) or _excused(system, gold))
    return 1, shared / every, closeness, closeness * ((shared + 1) / (every - 1) if excused else shared / every)


def _excused(one: Line, other: Line) -> bool:
    first, second = (line.label.upper().split("_")[0] for line in (one, other))
    if first == "EQUI":
        return second in _LOOSE and other.score >= 4
    return first != second and {first, second} <= _LOOSE | {"REL"} and max(one.score, other.score) < 3


def score_chunks(texts: Sequence[str], gold: Sequence[list[Span]], system: Sequence[list[Span]]) -> tuple[float, float]:
    """The shares of gold chunks, and of whole sentences, that are reproduced exactly over the texts' own tokens."""
    found = total = whole = 0
    for text, *sides in zip(texts, gold, system, strict=True):
        expected, given = (set(token_numbers(text, [Chunk.of(text, [s]) for s in spans])) - {()} for spans in sides)
        found, total, whole = found + len(expected & given), total + len(expected), whole + (expected == given)
    return found / total, whole / len(texts)
