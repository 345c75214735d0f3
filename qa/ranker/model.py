"""The shipped ranker."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from relations.models.cache import load_once
from relations.models.trees import Row, Trees

WEIGHTS = Path(__file__).with_name("ranker.npz")


@load_once
def _trees() -> Trees:
    return Trees.load(WEIGHTS)


def confidences(rows: Sequence[Row]) -> list[float]:
    """Each candidate's expected token F1 against the right answer, from 0 to 1."""
    return (1 / (1 + np.exp(-_trees().predict(rows)))).tolist()
