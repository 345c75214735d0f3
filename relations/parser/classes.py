"""Word classes from unlabelled text: words that keep the same company fall in the same class.

Counts of each word's commonest neighbours are reduced to short vectors by canonical correlation (Stratos et al. 2015),
and those are clustered at three sizes.
"""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from relations.parser.atoms import WORD, Sheet, look_up

MAX_WORDS = 40_000
SIZES = (48, 200, 800)
_LEAST_COUNT = 3
_NEIGHBOURS = {-1: 500, 1: 500, -2: 150, 2: 150}  # by offset: how many of the commonest words count as company
_DIMENSIONS = 64


def word_classes(sheets: Callable[[], Iterable[Sheet]]) -> np.ndarray:
    """A row for each word that has classes, sorted: its atom, and its class at each size, counted from 2."""
    seen: Counter[int] = Counter()
    for sheet in sheets():
        seen.update(dict(zip(*(a.tolist() for a in np.unique(sheet.atoms[:, WORD], return_counts=True)), strict=True)))
        if len(seen) > 20 * MAX_WORDS:
            seen = Counter(dict(seen.most_common(10 * MAX_WORDS)))
    common = np.array([word for word, count in seen.most_common(MAX_WORDS) if count >= _LEAST_COUNT], np.uint32)
    rank = np.argsort(common)
    company = np.zeros((len(common), sum(_NEIGHBOURS.values())), np.float32)
    for sheet in sheets():
        places = look_up(common[rank], sheet.atoms[:, WORD])
        ranks, start = np.where(places >= 0, rank[places], MAX_WORDS), 0
        for offset, width in _NEIGHBOURS.items():
            word, neighbour = ranks[sheet.rows], ranks[sheet.rows + offset]
            counted = (word < MAX_WORDS) & (neighbour < width)
            np.add.at(company, (word[counted], start + neighbour[counted]), 1)
            start += width
    vectors = _vectors(company)
    return np.stack([common, *(_clusters(vectors, size) + 2 for size in SIZES)], axis=1)[rank].astype(np.uint32)


def _vectors(company: np.ndarray) -> np.ndarray:
    np.sqrt(company, out=company)
    company /= np.sqrt(company.sum(axis=1, keepdims=True) + 5)
    company /= np.sqrt((company**2).sum(axis=0) + 0.01) ** 0.75
    _, axes = np.linalg.eigh(company.T @ company)
    vectors = company @ axes[:, -_DIMENSIONS:]
    vectors /= np.linalg.norm(vectors, axis=0) + 1e-9
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _clusters(vectors: np.ndarray, size: int) -> np.ndarray:
    """Spherical k-means that starts from the commonest words and gives them more say."""
    say = (np.arange(len(vectors), dtype=np.float32)[:, None] + 100) ** -0.5
    centres = vectors[: 4 * size : 4].copy()
    for _ in range(12):
        nearest = np.concatenate([(some @ centres.T).argmax(axis=1) for some in np.array_split(vectors, 16)])
        centres *= 1e-6
        np.add.at(centres, nearest, vectors * say)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
    return nearest
