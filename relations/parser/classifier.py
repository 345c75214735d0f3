"""A linear classifier over hashed features, for tags and for relation labels.

A feature's weights for all the classes lie side by side, from the place that its key picks. Most are zero, so the
runs of different features may overlap.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relations.parser.jit import compiled
from relations.parser.keys import HALF, Slots, slots, template_keys

# The word; its head and the head's head; its first, second and last dependents; its siblings on either side.
ROLES = ("d", "h", "g", "first", "second", "last", "left", "right")


@dataclass(frozen=True)
class Classifier:
    templates: Sequence[str]
    classes: int
    weights: np.ndarray  # a power of two, and `classes` more
    unit: float = 1.0  # what a weight of 1 is worth

    @cached_property
    def _slots(self) -> Slots:
        return slots(self.templates, ROLES)

    def keys(self, atoms: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return template_keys(atoms, rows, self._slots)

    def best_two(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(cases, 2): the best class and the runner-up. And by how much the best leads."""
        found, leads = _best_two(self.weights, keys, self.classes)
        return found, leads * self.unit


@compiled
def class_scores(weights: np.ndarray, keys: np.ndarray, scores: np.ndarray) -> None:
    mask = np.uint64(len(weights) - len(scores) - 1)
    for number in range(len(scores)):
        scores[number] = 0
    for key in keys:
        start = key >> HALF & mask
        for number in range(len(scores)):
            scores[number] += weights[start + np.uint64(number)]


@compiled
def _best_two(weights: np.ndarray, keys: np.ndarray, classes: int) -> tuple[np.ndarray, np.ndarray]:
    scores, found, leads = np.empty(classes, np.float32), np.zeros((len(keys), 2), np.int32), np.empty(len(keys))
    for case in range(len(keys)):
        class_scores(weights, keys[case], scores)
        best = second = -np.inf
        for number in range(classes):
            if scores[number] > best:
                best, second, found[case, 0], found[case, 1] = scores[number], best, number, found[case, 0]
            elif scores[number] > second:
                second, found[case, 1] = scores[number], number
        leads[case] = best - second
    return found, leads
