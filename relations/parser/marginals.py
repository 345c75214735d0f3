"""How likely each arc is, over all projective trees with one root: the inside-outside form of Eisner's algorithm."""

import numpy as np

from relations.parser.jit import compiled

_LOWEST = -25.0  # below a word's best head; a floor keeps long products above zero


@compiled
def arc_marginals(arcs: np.ndarray, scores: np.ndarray, words: int) -> np.ndarray:
    """(head, dependent), from the first-order scores of `all_arcs(words)`."""
    size = words + 1
    weight, best = np.zeros((size, size)), np.full(size, -np.inf)
    for a in range(len(arcs)):
        best[arcs[a, 2]] = max(best[arcs[a, 2]], scores[a])
    for a in range(len(arcs)):
        weight[arcs[a, 1], arcs[a, 2]] = np.exp(max(scores[a] - best[arcs[a, 2]], _LOWEST))

    # Both tables are (head, far end). `pair` is the sum over two facing halves, which an arc either way may join.
    half, pair = np.zeros((size, size)), np.zeros((size, size))
    for word in range(size):
        half[word, word] = 1.0
    for width in range(1, words):
        for s in range(1, size - width):
            t = s + width
            both = rightward = leftward = 0.0
            for r in range(s, t):
                both += half[s, r] * half[t, r + 1]
            pair[s, t] = pair[t, s] = both
            for r in range(s, t):
                rightward += pair[s, r + 1] * weight[s, r + 1] * half[r + 1, t]
                leftward += pair[t, r] * weight[t, r] * half[r, s]
            half[s, t], half[t, s] = rightward, leftward
    total = 0.0
    for top in range(1, size):
        total += weight[0, top] * half[top, 1] * half[top, words]
    if not total > 1e-290:
        return weight  # too small for a float: each word's own preference has to do

    # The same steps backwards give the derivatives of log(total).
    by_half, by_arc, marginals = np.zeros((size, size)), np.zeros((size, size)), np.zeros((size, size))
    for top in range(1, size):
        share = weight[0, top] / total
        marginals[0, top] = share * half[top, 1] * half[top, words]
        by_half[top, 1] += share * half[top, words]
        by_half[top, words] += share * half[top, 1]
    for width in range(words - 1, 0, -1):
        for s in range(1, size - width):
            t = s + width
            rightward, leftward = by_half[s, t], by_half[t, s]
            for r in range(s, t):
                by_arc[s, r + 1] += rightward * half[r + 1, t]
                by_half[r + 1, t] += rightward * pair[s, r + 1] * weight[s, r + 1]
                by_arc[t, r] += leftward * half[r, s]
                by_half[r, s] += leftward * pair[t, r] * weight[t, r]
            marginals[s, t] = by_arc[s, t] * weight[s, t] * pair[s, t]
            marginals[t, s] = by_arc[t, s] * weight[t, s] * pair[s, t]
            both = by_arc[s, t] * weight[s, t] + by_arc[t, s] * weight[t, s]
            for r in range(s, t):
                by_half[s, r] += both * half[t, r + 1]
                by_half[t, r + 1] += both * half[s, r]
    return marginals
