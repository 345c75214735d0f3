"""The best projective tree with one root, under second-order scores.

This is Eisner's algorithm with spans that also know their head's head (Koo and Collins 2010), run over the arcs of a
pruned graph. With k heads a word it takes about k²n² steps.
"""

import numpy as np

from relations.parser.jit import compiled
from relations.parser.parts import ARC, CLOSING, GRAND, LAST, OPENING, SIBLING, Graph

NONE = np.float32(-1e30)  # the score of what cannot be built
_LEAST = np.float32(-1e29)


@compiled
def best_tree(graph: Graph, parts: np.ndarray, scores: np.ndarray, found: np.ndarray) -> bool:
    """Writes each word's head to `found`, given the scores of `possible_parts(graph)`. False if there is no tree."""
    arc, dependent, first, heads, reach = graph
    size, arcs = len(reach), len(dependent)
    table = np.empty((CLOSING + 1, max(arcs, size), size), np.float32)
    for part in range(len(parts)):
        kind, h, d, c = parts[part, 0], parts[part, 1], parts[part, 2], parts[part, 3]
        if kind >= OPENING:
            table[kind, h, d] = scores[part]
        else:
            table[kind, arc[h, d], c] = scores[part]

    # half[side, g→h, e]: h with all its dependents on one side, ending at e. `outer` is the last of them.
    # partial[h→d, g]: h with its dependents up to d, and d's inner half. `inner` is the one before d.
    # meeting[h→d, c]: where c's phrase ends, when d's comes next.
    half, outer = np.full((2, arcs, size), NONE), np.empty((2, arcs, size), np.int32)
    partial, inner = np.full((arcs, size), NONE), np.empty((arcs, size), np.int32)
    meeting = np.empty((arcs, size), np.int32)
    for a in range(arcs):
        for side in range(2):
            half[side, a, dependent[a]] = table[OPENING + side, dependent[a], dependent[a]]
    for width in range(1, size - 1):
        for h in range(1, size):
            for side in range(2):
                step = 2 * side - 1
                e = h + step * width
                if not reach[h, 0] <= e <= reach[h, 1]:
                    continue
                low, high, b = min(h, e), max(h, e), arc[h, e]
                for other in range(first[h], first[h + 1]) if b >= 0 else range(0):
                    c = dependent[other]
                    if c == e:
                        c, joined = h, half[1 - side, b, h + step]
                    elif low < c < high:
                        joined = NONE
                        for end in range(c, e, step):
                            both = half[side, other, end] + half[1 - side, b, end + step]
                            if both > joined:
                                joined, meeting[b, c] = both, end
                    else:
                        continue
                    if joined < _LEAST:
                        continue
                    joined += table[ARC, b, h] + table[SIBLING, b, c]
                    for place in range(size):
                        g = heads[h, place]
                        if g < 0:
                            break
                        if not low <= g <= high:
                            score = joined + table[GRAND, b, g] + (partial[other, g] if c != h else np.float32(0))
                            if score > partial[b, g]:
                                partial[b, g], inner[b, g] = score, c
                for b in range(first[h], first[h + 1]):
                    d = dependent[b]
                    if not low <= d <= high or half[side, b, e] < _LEAST:
                        continue
                    rest = half[side, b, e] + table[LAST, b, h] + table[OPENING + side, h, e]
                    for place in range(size):
                        g = heads[h, place]
                        if g < 0:
                            break
                        if not low <= g <= high and partial[b, g] + rest > half[side, arc[g, h], e]:
                            half[side, arc[g, h], e], outer[side, arc[g, h], e] = partial[b, g] + rest, d

    best, top = _LEAST, 0
    for a in range(first[1]):
        score = table[ARC, a, 0] + half[0, a, 1] + half[1, a, size - 1]
        if score > best:
            best, top = score, dependent[a]
    if top:
        _trace(arc, outer, inner, meeting, top, found)
    return top > 0


@compiled
def _trace(
    arc: np.ndarray, outer: np.ndarray, inner: np.ndarray, meeting: np.ndarray, top: int, found: np.ndarray
) -> None:
    words = len(found)
    edges, waiting, count = np.empty((words + 1, 2), np.int32), np.empty(words, np.int32), 1
    found[top - 1], edges[top, 0], edges[top, 1], waiting[0] = 0, 1, words, top
    for turn in range(words):
        h = waiting[turn]
        g = found[h - 1]
        for side in range(2):
            step, end = 2 * side - 1, edges[h, side]
            d = outer[side, arc[g, h], end] if end != h else h
            while d != h:
                c = inner[arc[h, d], g]
                before = meeting[arc[h, d], c] if c != h else h
                found[d - 1], edges[d, side], edges[d, 1 - side], waiting[count] = h, end, before + step, d
                count, d, end = count + 1, c, before
