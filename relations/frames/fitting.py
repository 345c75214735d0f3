"""Fits a `Chooser` by gradient descent on the log loss."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from relations.frames.chooser import Chooser, forward
from relations.frames.features import Choice

BATCH = 256
HIDDEN = 192
TABLE_RATE, LAYER_RATE = 0.15, 3e-3
DROPOUT = 0.25  # of features, and of bags of words


def fit_chooser(
    choices: Sequence[Choice], vectors: np.ndarray, answers: Sequence[int], *, width: int, epochs: int, min_count: int
) -> Chooser:
    """`answers` holds the number of each choice's right option. Features rarer than `min_count` are left out."""
    rng = np.random.default_rng(0)
    counts = Counter(chain.from_iterable(choice.features for choice in choices))
    features = _numbered(name for name, count in counts.items() if count >= min_count)
    options = _numbered(chain.from_iterable(choice.options for choice in choices))
    parts = _numbered(chain.from_iterable(options))
    has_feature, has_part = _incidence([c.features for c in choices], features), _incidence(list(options), parts)
    has_option = _incidence([choice.options for choice in choices], options)
    right = np.array([options[choice.options[answer]] for choice, answer in zip(choices, answers, strict=True)])
    bags = len(choices[0].bags)

    def normal(scale: float, *shape: int) -> np.ndarray:
        return scale * rng.standard_normal(shape, np.float32)

    weights = {
        "features": normal(0.01, len(features), width),
        "parts": normal(0.02, len(parts), width),
        "hidden": normal(0.1, width + vectors.shape[1], HIDDEN),
        "hidden_bias": normal(0, HIDDEN),
        "output": normal(0.05, HIDDEN, width),
        "output_bias": normal(0, width),
    }
    squares = {name: np.full(len(weights[name]), 0.1, np.float32) for name in ("features", "parts")}
    moments = {name: np.zeros((2, *value.shape), np.float32) for name, value in weights.items() if name not in squares}
    order = np.concatenate([rng.permutation(len(choices)) for _ in range(epochs)])
    for step, first in enumerate(range(0, len(order), BATCH), 1):
        batch, decay = order[first : first + BATCH], 1 - first / len(order)
        feature_rows, present = _used_columns(has_feature[batch])
        present.data *= (rng.random(present.nnz) > DROPOUT) / np.float32(1 - DROPOUT)
        kept = (rng.random((len(batch), bags, 1)) > DROPOUT) / np.float32(1 - DROPOUT)
        bagged = (vectors[batch].reshape(len(batch), bags, -1) * kept).reshape(len(batch), -1)
        inputs = np.hstack([present @ weights["features"][feature_rows], bagged])
        hidden, outputs = forward(weights, inputs)

        option_rows, offered = _used_columns(has_option[batch])
        part_rows, made_of = _used_columns(has_part[option_rows])
        embedded = made_of @ weights["parts"][part_rows]
        owner, starts = np.repeat(np.arange(len(batch)), np.diff(offered.indptr)), offered.indptr[:-1]
        scores = np.einsum("ij,ij->i", outputs[owner], embedded[offered.indices])
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner])
        # From here `offered` holds the loss's gradient by each score.
        offered.data = odds / np.add.reduceat(odds, starts)[owner] - (
            option_rows[offered.indices] == right[batch][owner]
        )

        by_output = offered @ embedded
        by_hidden = (by_output @ weights["output"].T) * (hidden > 0)
        by_summed = by_output + by_hidden @ weights["hidden"][:width].T
        for name, rows, gradient in (
            ("features", feature_rows, present.T @ by_summed),
            ("parts", part_rows, made_of.T @ (offered.T @ outputs)),
        ):  # AdaGrad, with one rate a row
            squares[name][rows] += np.einsum("ij,ij->i", gradient, gradient) / width
            weights[name][rows] -= gradient * (TABLE_RATE * decay / np.sqrt(squares[name][rows]))[:, None]
        for name, gradient in (
            ("hidden", inputs.T @ by_hidden),
            ("hidden_bias", by_hidden.sum(axis=0)),
            ("output", hidden.T @ by_output),
            ("output_bias", by_output.sum(axis=0)),
        ):  # Adam
            mean, square = moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient + 1e-12 - square)
            weights[name] -= LAYER_RATE * decay * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step) * mean / np.sqrt(square)
    return Chooser(features, parts, weights)


def _numbered(names: Iterable) -> dict:
    return {name: number for number, name in enumerate(sorted(set(names)))}


def _incidence(rows: Sequence[Sequence], columns: dict) -> sparse.csr_array:
    found = [[columns[name] for name in row if name in columns] for row in rows]
    ends, indices = np.cumsum([0, *map(len, found)]), np.fromiter(chain.from_iterable(found), np.int64)
    return sparse.csr_array((np.ones(len(indices), np.float32), indices, ends), shape=(len(rows), len(columns)))


def _used_columns(matrix: sparse.csr_array) -> tuple[np.ndarray, sparse.csr_array]:
    """The columns that hold anything, and the matrix of those alone."""
    used, indices = np.unique(matrix.indices, return_inverse=True)
    return used, sparse.csr_array((matrix.data, indices, matrix.indptr), shape=(matrix.shape[0], len(used)))
