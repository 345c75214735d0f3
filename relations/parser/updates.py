"""One pass of online training, for each kind of model. All take AdaGrad steps and average their weights."""

from typing import NamedTuple

import numpy as np

from relations.parser.classifier import class_scores
from relations.parser.features import Features, base_features, meta_features, shares_of
from relations.parser.jit import compiled
from relations.parser.keys import HALF
from relations.parser.parts import all_arcs, tree_parts
from relations.parser.search import Scorer, arc_chances, find_tree

_NEGLIGIBLE = 0.02  # a gradient that takes no step, which keeps the weights sparse


class Learner(NamedTuple):
    weights: np.ndarray
    history: np.ndarray  # (weight, 3): the gradient being gathered; summed squared gradients; steps times their time
    clock: np.ndarray  # examples seen
    rate: float
    damping: float

    def averaged(self) -> np.ndarray:
        return self.weights - self.history[:, 2] / np.float32(max(self.clock[0], 1))


def new_learner(size: int, rate: float, damping: float) -> Learner:
    return Learner(np.zeros(size, np.float32), np.zeros((size, 3), np.float32), np.zeros(1), rate, damping)


@compiled
def _gather(learner: Learner, features: Features, amounts: np.ndarray) -> None:
    (keys, starts), history, mask = features, learner.history, np.uint64(len(learner.weights) - 1)
    for part in range(len(amounts)):
        for place in range(starts[part], starts[part + 1]):
            history[keys[place] >> HALF & mask, 0] += amounts[part]


@compiled
def _step(learner: Learner, places: np.ndarray) -> None:
    weights, history, clock, rate, damping = learner
    for place in places:
        gradient = history[place, 0]
        history[place, 0] = 0
        if abs(gradient) > _NEGLIGIBLE:
            history[place, 1] += gradient * gradient
            step = rate * gradient / np.sqrt(damping + history[place, 1])
            weights[place] += step
            history[place, 2] += step * clock[0]


@compiled
def _learn_parts(
    learner: Learner,
    scorer: Scorer,
    atoms: np.ndarray,
    shares: np.ndarray,
    parts: np.ndarray,
    amounts: np.ndarray,
) -> None:
    base = base_features(scorer.layout, atoms, shares, parts)
    both = (base, meta_features(scorer.layout, scorer.bands, atoms, parts, base))
    for features in both:
        _gather(learner, features, amounts)
    for keys, starts in both:
        places = keys[: starts[-1]]
        for number in range(len(places)):
            places[number] = places[number] >> HALF & np.uint64(len(learner.weights) - 1)
        _step(learner, places)


@compiled
def classifier_pass(learner: Learner, keys: np.ndarray, gold: np.ndarray, classes: int, order: np.ndarray) -> None:
    """Logistic loss."""
    scores, mask = np.empty(classes, np.float32), np.uint64(len(learner.weights) - classes - 1)
    places, history = np.empty(keys.shape[1] * classes, np.uint64), learner.history
    for case in order:
        class_scores(learner.weights, keys[case], scores)
        best, total, touched = scores.max(), np.float32(0), 0
        for number in range(classes):
            scores[number] = np.exp(scores[number] - best) if scores[number] > best - 8 else 0
            total += scores[number]
        for number in range(classes):
            gradient = (number == gold[case]) - scores[number] / total
            if abs(gradient) > _NEGLIGIBLE:
                for key in keys[case]:
                    places[touched] = (key >> HALF & mask) + np.uint64(number)
                    history[places[touched], 0] += gradient
                    touched += 1
        _step(learner, places[:touched])
        learner.clock[0] += 1


@compiled
def pruner_step(learner: Learner, pruner: Scorer, atoms: np.ndarray, root: int, gold: np.ndarray) -> None:
    """Logistic loss over all the trees of one sentence."""
    words = len(gold)
    chances, arcs = arc_chances(pruner, atoms, root, words), all_arcs(words)
    amounts, count = np.empty(len(arcs), np.float32), 0
    for a in range(len(arcs)):
        h, d = arcs[a, 1], arcs[a, 2]
        amounts[count], arcs[count, 1], arcs[count, 2], arcs[count, 3] = (gold[d - 1] == h) - chances[h, d], h, d, h
        count += abs(amounts[count]) > _NEGLIGIBLE
    shares = shares_of(pruner.layout, atoms, root, words)
    _learn_parts(learner, pruner, atoms[root:], shares, arcs[:count], amounts[:count])
    learner.clock[0] += 1


def parser_step(
    learner: Learner, scorer: Scorer, atoms: np.ndarray, root: int, allowed: np.ndarray, gold: np.ndarray
) -> None:
    """Large-margin loss: the gold tree must beat each other tree by its number of wrong heads."""
    shares, found = shares_of(scorer.layout, atoms, root, len(gold)), np.empty_like(gold)
    find_tree(scorer, atoms[root:], shares, allowed, gold, found)
    if (found != gold).any():
        parts, amounts = _difference(tree_parts(gold), tree_parts(found))
        _learn_parts(learner, scorer, atoms[root:], shares, parts, amounts)
    learner.clock[0] += 1


@compiled
def _difference(wanted: np.ndarray, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The parts that only one of two trees has, with 1 for the first and -1 for the second."""
    parts, amounts = np.empty((len(wanted) + len(found), 4), np.int32), np.empty(len(wanted) + len(found), np.float32)
    count = 0
    for own, other, amount in ((wanted, found, 1), (found, wanted, -1)):
        for a in range(len(own)):
            for b in range(len(other)):
                differs = 0
                for column in range(4):
                    differs |= own[a, column] ^ other[b, column]
                if not differs:
                    break
            else:
                for column in range(4):
                    parts[count, column] = own[a, column]
                amounts[count], count = amount, count + 1
    return parts[:count], amounts[:count]
