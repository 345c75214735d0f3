"""The file format of shipped weights: named arrays with a format version, and no pickles."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from relations.errors import ModelError

FORMAT = 1


def save_arrays(path: Path, arrays: Mapping[str, Any], *, compress: bool = True) -> None:
    partial = path.with_name(f"{path.name}.partial.npz")
    (np.savez_compressed if compress else np.savez)(partial, format=FORMAT, **arrays)
    partial.replace(path)


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    with np.load(path, allow_pickle=False) as stored:
        arrays = dict(stored)
    if (version := arrays.pop("format")) != FORMAT:
        raise ModelError(f"{path} has format {version}, and this relqa reads format {FORMAT}: upgrade relqa.")
    return arrays
