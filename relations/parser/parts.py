"""The parts that a tree's score is summed over. Word 0 is the root, and a part is a row (kind, h, d, c).

ARC       h heads d.
SIBLING   and c is h's next dependent towards h on that side, or h itself if there is none.
GRAND     and c heads h.
LAST      and d is h's outermost dependent on that side.
OPENING   h's phrase starts at word d.
CLOSING   h's phrase ends at word d.
"""

from typing import NamedTuple

import numpy as np

from relations.parser.jit import compiled

KINDS = ("arc", "sibling", "grand", "last", "opening", "closing")
ARC, SIBLING, GRAND, LAST, OPENING, CLOSING = range(len(KINDS))


class Graph(NamedTuple):
    """The arcs that a tree may use, numbered in order of head and then of dependent."""

    arc: np.ndarray  # (head, dependent): its number, or -1
    dependent: np.ndarray  # by arc
    first: np.ndarray  # by head: its first arc
    heads: np.ndarray  # (dependent, n): its heads, up to a -1
    reach: np.ndarray  # (word, side): the furthest that its phrase can extend to the left, and to the right


@compiled
def graph_of(allowed: np.ndarray) -> Graph:
    size = len(allowed)
    arc, heads = np.empty((size, size), np.int32), np.empty((size, size + 1), np.int32)
    dependent, first = np.empty(size * size, np.int32), np.zeros(size + 1, np.int32)
    reach, counts = np.empty((size, 2), np.int32), np.zeros(size, np.int32)
    number = 0
    for h in range(size):
        for d in range(size):
            arc[h, d] = -1
            if allowed[h, d] and d != 0 and d != h:
                arc[h, d], dependent[number], heads[d, counts[d]] = number, d, h
                counts[d] += 1
                number += 1
        first[h + 1] = number
    for step in range(size):
        heads[step, counts[step]] = -1
        left, right = step, size - 1 - step
        reach[left, 0], reach[right, 1] = left, right
        for d in dependent[first[left] : first[left + 1]]:
            if d < left:
                reach[left, 0] = min(reach[left, 0], reach[d, 0])
        for d in dependent[first[right] : first[right + 1]]:
            if d > right:
                reach[right, 1] = max(reach[right, 1], reach[d, 1])
    return Graph(arc, dependent[:number], first, heads, reach)


@compiled
def _put(parts: np.ndarray, count: np.int64, kind: int, h: int, d: int, c: int) -> np.int64:
    parts[count, 0], parts[count, 1], parts[count, 2], parts[count, 3] = kind, h, d, c
    return count + 1


@compiled
def possible_parts(graph: Graph) -> np.ndarray:
    """Every part of any projective tree in the graph."""
    _, dependent, first, heads, reach = graph
    size = len(reach)
    parts = np.empty((len(dependent) * (2 * size + 3) + size * (size + 1), 4), np.int32)
    count = np.int64(0)
    for h in range(size):
        for d in dependent[first[h] : first[h + 1]]:
            count = _put(parts, count, ARC, h, d, h)
            if h == 0:
                continue
            low, high = min(h, d), max(h, d)
            count = _put(parts, _put(parts, count, SIBLING, h, d, h), LAST, h, d, h)
            for c in dependent[first[h] : first[h + 1]]:
                if low < c < high and reach[min(c, d), 1] + 1 >= reach[max(c, d), 0]:
                    count = _put(parts, count, SIBLING, h, d, c)
            for c in heads[h]:
                if c < 0:
                    break
                if not low <= c <= high:
                    count = _put(parts, count, GRAND, h, d, c)
        if h:
            for d in range(reach[h, 0], h + 1):
                count = _put(parts, count, OPENING, h, d, h)
            for d in range(h, reach[h, 1] + 1):
                count = _put(parts, count, CLOSING, h, d, h)
    return parts[:count]


@compiled
def tree_parts(heads: np.ndarray) -> np.ndarray:
    """The parts of a projective tree, in which `heads[d - 1]` heads d."""
    words = len(heads)
    parts, count = np.empty((6 * words, 4), np.int32), np.int64(0)
    for side in range(2):
        inner = np.empty(words + 1, np.int32)  # each head's outermost dependent so far
        for h in range(words + 1):
            inner[h] = h
        for step in range(words):
            d = step + 1 if side else words - step
            h = heads[d - 1]
            if (d > h) == side:
                count = _put(parts, count, ARC, h, d, h)
                if h:
                    count = _put(parts, _put(parts, count, SIBLING, h, d, inner[h]), GRAND, h, d, heads[h - 1])
                    inner[h] = d
        for h in range(1, words + 1):
            if inner[h] != h:
                count = _put(parts, count, LAST, h, inner[h], h)
            edge = inner[h]
            while inner[edge] != edge:
                edge = inner[edge]
            count = _put(parts, count, OPENING + side, h, edge, h)
    return parts[:count]


@compiled
def all_arcs(words: int) -> np.ndarray:
    parts, count = np.empty((words * words, 4), np.int32), np.int64(0)
    for h in range(words + 1):
        for d in range(1, words + 1):
            if d != h:
                count = _put(parts, count, ARC, h, d, h)
    return parts
