"""Names the relation between each word and its head, once the tree is known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relations.parser.atoms import Sheet
from relations.parser.classifier import Classifier

_SPANS = np.array([-10, -5, -3, -2, -1, 0, 2, 3, 4, 6, 11])


@dataclass(frozen=True)
class Labeller:
    labels: Sequence[str]  # the first is for roots, and for nothing else
    classifier: Classifier

    def keys(self, sheet: Sheet, heads: np.ndarray) -> np.ndarray:
        own, head = sheet.rows, sheet.each_word(sheet.roots) + heads
        sheet["span"] = np.digitize(own - head, _SPANS)
        above, first, last, left, right = np.full((5, len(sheet.atoms)), len(sheet.atoms) - 3)  # a gap means none
        above[own] = head
        order = np.argsort(head, kind="stable")
        child, parent = own[order], head[order]
        same = parent[1:] == parent[:-1]
        left[child[1:][same]], right[child[:-1][same]] = child[:-1][same], child[1:][same]
        opens, closes = np.append(True, ~same), np.append(~same, True)
        first[parent[opens]], last[parent[closes]] = child[opens], child[closes]
        roles = [own, head, above[head], first[own], right[first[own]], last[own], left[own], right[own]]
        return self.classifier.keys(sheet.atoms, np.stack(roles, axis=1))

    def label(self, sheet: Sheet, heads: np.ndarray) -> list[str]:
        best, second = self.classifier.best_two(self.keys(sheet, heads))[0].T
        return [self.labels[number] for number in np.where(heads == 0, 0, np.where(best == 0, second, best)).tolist()]
