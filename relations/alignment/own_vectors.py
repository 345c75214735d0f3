"""A user's own word vectors, in SemAligner's format."""

import os
from pathlib import Path

import numpy as np

from relations.alignment.comparison import Vectors
from relations.errors import InputError
from relations.pairs import read_text

MAX_MODEL_BYTES = 500_000_000


def read_vectors(folder: str | os.PathLike[str]) -> Vectors:
    """`voc.txt` has a word on each line, and `model.txt` its vector. Words that it lacks resemble no others."""
    vocabulary, model = Path(folder) / "voc.txt", Path(folder) / "model.txt"
    words = [word for line in read_text(vocabulary).split("\n") if (word := line.strip())]
    table = _numbers(model)
    if len(words) != len(table):
        raise InputError(
            f"{vocabulary} has {len(words):,} words and {model} {len(table):,} vectors: give each word one."
        )
    table /= np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-9)
    rows = {word.lower(): row for row, word in reversed(list(enumerate(words)))}
    rows |= {word: row for row, word in enumerate(words) if word.islower()}
    unknown = np.zeros(table.shape[1], np.float32)
    return lambda word: table[rows[word]] if word in rows else unknown


def _numbers(path: Path) -> np.ndarray:
    text = read_text(path, MAX_MODEL_BYTES)
    comma = " " if "." in text else "."  # with no decimal points in sight, it is a decimal comma
    vectors: list[np.ndarray] = []
    for number, line in enumerate(text.split("\n"), 1):
        if cells := line.replace(",", comma).replace(";", " ").split():
            try:
                vectors.append(np.array(cells, np.float32))
            except ValueError:
                vectors.append(np.array([np.nan]))
            if len(cells) < 2 or len(cells) != len(vectors[0]) or not np.isfinite(vectors[-1]).all():
                raise InputError(
                    f"Line {number} of {path} is not a vector: give only numbers, with spaces between them, "
                    "and as many on every line."
                )
    if not vectors:
        raise InputError(f"{path} is empty: give a vector on each line.")
    return np.array(vectors)
