"""From a tagged sentence to its tree: prune the arcs with a first-order model, score the parts left, and decode."""

from typing import NamedTuple

import numpy as np

from relations.parser.decoder import best_tree
from relations.parser.features import Layout, add_scores, base_features, meta_features, shares_of
from relations.parser.jit import compiled
from relations.parser.marginals import arc_marginals
from relations.parser.parts import ARC, all_arcs, graph_of, possible_parts

MAX_WORDS = 200  # time grows with the cube of a sentence's length, so a longer one is parsed in pieces
LEAST_CHANCE = 0.002  # of an arc that is kept
MOST_HEADS = 12  # that are kept for a word


class Scorer(NamedTuple):
    layout: Layout
    weights: np.ndarray  # a power of two
    unit: float  # what a weight of 1 is worth
    bands: np.ndarray


@compiled
def arc_chances(pruner: Scorer, atoms: np.ndarray, root: int, words: int) -> np.ndarray:
    """(head, dependent)"""
    arcs, shares = all_arcs(words), shares_of(pruner.layout, atoms, root, words)
    scores = np.zeros(len(arcs), np.float32)
    for start in range(0, len(arcs), 256):  # a few at a time, so that their keys stay in the processor's cache
        features = base_features(pruner.layout, atoms[root:], shares, arcs[start : start + 256])
        add_scores(pruner.weights, features, scores[start : start + 256])
    return arc_marginals(arcs, scores * np.float32(pruner.unit), words)


@compiled
def pruned(pruner: Scorer, atoms: np.ndarray, root: int, words: int) -> np.ndarray:
    """(head, dependent): whether the arc is likely enough to keep."""
    chances, allowed = arc_chances(pruner, atoms, root, words), np.zeros((words + 1, words + 1), np.bool_)
    for d in range(1, words + 1):
        for _ in range(MOST_HEADS):
            best = 0
            for h in range(1, words + 1):
                best = h if chances[h, d] > chances[best, d] else best
            if chances[best, d] < LEAST_CHANCE:
                break
            allowed[best, d], chances[best, d] = True, 0
    return allowed


@compiled
def find_tree(
    scorer: Scorer, atoms: np.ndarray, shares: np.ndarray, allowed: np.ndarray, gold: np.ndarray, found: np.ndarray
) -> None:
    """Writes each word's head to `found`. Given `gold` heads, every other arc gains a point: the training margin."""
    for _ in range(2):
        graph = graph_of(allowed)
        parts = possible_parts(graph)
        scores = np.zeros(len(parts), np.float32)
        for start in range(0, len(parts), 128):
            some, their_scores = parts[start : start + 128], scores[start : start + 128]
            base = base_features(scorer.layout, atoms, shares, some)
            add_scores(scorer.weights, base, their_scores)
            add_scores(scorer.weights, meta_features(scorer.layout, scorer.bands, atoms, some, base), their_scores)
        for part in range(len(parts) if len(gold) else 0):
            scores[part] += parts[part, 0] == ARC and gold[parts[part, 2] - 1] != parts[part, 1]
        if best_tree(graph, parts, scores, found):
            return
        for d in range(1, len(allowed)):  # pruning left no tree, and a chain is always one
            allowed[d - 1, d], found[d - 1] = True, d - 1


@compiled
def find_trees(pruner: Scorer, scorer: Scorer, atoms: np.ndarray, roots: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Each word's head, counted from 1 within its sentence."""
    heads, done = np.empty(lengths.sum(), np.int32), 0
    for sentence in range(len(roots)):
        root, words = roots[sentence], lengths[sentence]
        shares, allowed = shares_of(scorer.layout, atoms, root, words), pruned(pruner, atoms, root, words)
        find_tree(scorer, atoms[root:], shares, allowed, heads[:0], heads[done : done + words])
        done += words
    return heads
