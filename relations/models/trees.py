"""Boosted decision trees as plain arrays. LightGBM trains them; predicting needs numpy alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from relations.models.arrays import load_arrays, save_arrays

Row = Mapping[str, float]


def as_matrix(rows: Sequence[Row], names: Sequence[str]) -> np.ndarray:
    """(rows, features), with NaN for what a row leaves out."""
    return np.array([[row.get(name, np.nan) for name in names] for row in rows], dtype=float).reshape(-1, len(names))


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits))


@dataclass(frozen=True)
class Trees:
    """The nodes of all trees in one table. A leaf is its own child on both sides."""

    names: np.ndarray
    roots: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    missing_left: np.ndarray
    children: np.ndarray  # (nodes, 2)
    value: np.ndarray

    def predict(self, rows: Sequence[Row]) -> np.ndarray:
        """The summed leaf values for each row, before any link function."""
        matrix = as_matrix(rows, self.names.tolist())
        nodes = np.tile(self.roots, (len(rows), 1))  # (rows, trees)
        while True:
            values = np.take_along_axis(matrix, self.feature[nodes], axis=1)
            left = np.where(np.isnan(values), self.missing_left[nodes], values <= self.threshold[nodes])
            nodes, previous = self.children[nodes, 1 - left], nodes
            if np.array_equal(nodes, previous):
                return self.value[nodes].sum(axis=1)

    @classmethod
    def from_lightgbm(cls, booster: Any, names: Sequence[str]) -> "Trees":
        table: list[Any] = []

        def add(node: dict[str, Any]) -> int:
            number = len(table)
            table.append((0, 0.0, True, (number, number), node.get("leaf_value", 0.0)))
            if "threshold" in node:
                # For a feature that was never missing in training, LightGBM reads NaN as zero.
                missing_left = node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] >= 0
                children = (add(node["left_child"]), add(node["right_child"]))
                table[number] = (node["split_feature"], node["threshold"], missing_left, children, 0.0)
            return number

        roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
        return cls(np.array(names), np.array(roots), *map(np.array, zip(*table, strict=True)))

    def save(self, path: Path) -> None:
        save_arrays(path, {field.name: getattr(self, field.name) for field in fields(self)})

    @classmethod
    def load(cls, path: Path) -> "Trees":
        return cls(**load_arrays(path))
