"""Gives each word its classes and its part of speech."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relations.parser.atoms import FIRST_TAG, Sheet, lay_out, look_up
from relations.parser.classifier import Classifier

NO_CLASSES = np.zeros((0, 4), np.uint32)

_UNCLASSED = 2**16
_CLOSE = 2.0  # a runner-up within this many logits of the best tag is shown to the parser


def word_keys(stage: Classifier, sheet: Sheet) -> np.ndarray:
    return stage.keys(sheet.atoms, sheet.rows[:, None].copy())


@dataclass(frozen=True)
class Tagger:
    tags: Sequence[tuple[str, str]]  # universal, and the treebank's own
    universal: np.ndarray  # by tag: the atom of its universal tag
    common: np.ndarray  # the commonest words' atoms, sorted
    classes: np.ndarray  # as `word_classes` gives them
    stages: Sequence[Classifier]  # each may look at the tags of the one before

    def tag(self, sheet: Sheet) -> None:
        self.put_classes(sheet)
        for stage in self.stages:
            self.put_tags(sheet, *stage.best_two(word_keys(stage, sheet)))

    def is_common(self, word: str) -> bool:
        return lay_out([[word]])["w"][0] in self.common

    def put_classes(self, sheet: Sheet) -> None:
        if len(self.classes):
            places = look_up(self.classes[:, 0], sheet["w"])
            for size in range(1, self.classes.shape[1]):
                sheet[f"k{size}"] = np.where(places >= 0, self.classes[places, size], _UNCLASSED)

    def put_best(self, sheet: Sheet, tags: np.ndarray) -> None:
        sheet["t"], sheet["p"] = tags + FIRST_TAG, self.universal[tags]

    def put_tags(self, sheet: Sheet, best_two: np.ndarray, leads: np.ndarray) -> None:
        best, second = best_two.T
        self.put_best(sheet, best)
        sheet["rival"] = np.where(leads < _CLOSE, second + FIRST_TAG, 0)
        sheet["f"] = np.where(look_up(self.common, sheet["w"]) >= 0, sheet["w"] + sheet["p"], sheet["t"])
