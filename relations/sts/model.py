"""The learned score: a linear trend, corrected by the training pairs that lie nearest in feature space."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from relations.models.arrays import load_arrays, save_arrays
from relations.models.cache import load_once
from relations.models.trees import Row, as_matrix

WEIGHTS = Path(__file__).with_name("similarity.npz")
TOP = 5.0
CONTRADICTION_COST = 0.6  # the share of the score: 5 falls to 2, STS's "not equivalent, but share some details"

_DEVIATIONS = 4  # a value far outside what training saw counts as if it were this far out


@dataclass(frozen=True)
class Model:
    names: np.ndarray
    mean: np.ndarray
    deviation: np.ndarray
    scale: np.ndarray  # how much each feature counts in the distance between pairs
    slopes: np.ndarray
    intercept: np.ndarray
    examples: np.ndarray  # (training pairs, features), standardised and scaled
    corrections: np.ndarray

    def predict(self, rows: Sequence[Row]) -> np.ndarray:
        values = standardised(as_matrix(rows, self.names.tolist()), self.mean, self.deviation)
        nearby = closeness(values * self.scale, self.examples) @ self.corrections
        return np.clip(self.intercept + values @ self.slopes + nearby, 0, TOP)

    def save(self, path: Path) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        save_arrays(path, arrays | {"examples": self.examples.astype(np.float16).T.copy()})  # columns compress best

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "Model":
        arrays = load_arrays(path)
        return cls(**arrays | {"examples": arrays["examples"].T.astype(float)})


def standardised(matrix: np.ndarray, mean: np.ndarray, deviation: np.ndarray) -> np.ndarray:
    return np.clip((matrix - mean) / deviation, -_DEVIATIONS, _DEVIATIONS)


def closeness(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The Gaussian kernel, (points, others)."""
    lengths, other_lengths = (np.einsum("ij,ij->i", side, side) for side in (points, others))
    return np.exp(2 * points @ others.T - lengths[:, None] - other_lengths)


shared_model = load_once(Model.load)
