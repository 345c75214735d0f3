"""Trains the similarity model: python -m relations.sts.train --data FOLDER"""

import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import click
import numpy as np
from scipy.linalg import solve
from scipy.optimize import nnls

from relations.models.trees import Row, as_matrix
from relations.sts.corpus import Rated, read_split
from relations.sts.model import WEIGHTS, Model, closeness, standardised
from relations.sts.reading import Reading, read
from relations.sts.scoring import compare

# These were chosen by cross-validation on the training pairs, in three folds and with each genre left out in turn.
IMPORTANCE = {"total": 0.08, "proof": 0.12, "cosine": 3.0, "share": 1.5, "surface": 1.3}  # by a word of the name
RIDGE = 300
NOISE = 2.0
COSINE_SHARE = 0.2  # of the score that follows the cosine alone, which carries over best to a new genre
RAREST = 30  # pairs in which a feature must occur
UNRELATED_DRAWS = 100  # for each genre
UNRELATED_BELOW = 0.3  # cosine: two sentences of one genre may happen to be alike

_COSINE = "vector:cosine"


def unrelated_pairs(pairs: Sequence[Rated], readings: Mapping[str, Reading]) -> list[Rated]:
    """Sentences paired at random and rated 0. Of STS's own pairs, hardly any but video captions are unrelated."""
    chance, drawn = random.Random(0), []
    for genre in sorted({pair.genre for pair in pairs}):
        texts = sorted({pair.left for pair in pairs if pair.genre == genre})
        drawn += [Rated(genre, chance.choice(texts), chance.choice(texts), 0.0) for _ in range(UNRELATED_DRAWS)]
    return [pair for pair in drawn if readings[pair.left].vector @ readings[pair.right].vector < UNRELATED_BELOW]


def fit(rows: Sequence[Row], ratings: Sequence[float], families: Sequence[str] = ("",)) -> Model:
    """A model over the features whose names start with one of `families`."""
    names = np.array([name for name in rows[0] if name.startswith(tuple(families))])
    matrix, wanted = as_matrix(rows, names.tolist()), np.array(ratings)
    kept = (np.count_nonzero(matrix, axis=0) >= RAREST) & (np.ptp(matrix, axis=0) > 0)
    names, matrix = names[kept], matrix[:, kept]
    mean, deviation = matrix.mean(axis=0), matrix.std(axis=0)
    values = standardised(matrix, mean, deviation)
    importance = np.array([next((IMPORTANCE[word] for word in IMPORTANCE if word in name), 1.0) for name in names])

    slopes = _trend(values * importance, wanted, names.tolist()) * importance
    scale = importance / np.linalg.norm(importance)
    examples = np.round(values * 16) / 16 * scale  # no worse for rounding, and far smaller when saved
    residuals = wanted - values @ slopes
    kernel = closeness(examples, examples) + NOISE * np.eye(len(wanted))
    intercept, corrections = residuals.mean(), solve(kernel, residuals - residuals.mean(), assume_a="pos")
    if (cosine := names == _COSINE).any():
        slope, offset = COSINE_SHARE * np.polyfit(values[:, cosine.argmax()], wanted, 1)
        rest = 1 - COSINE_SHARE
        slopes, intercept, corrections = rest * slopes + slope * cosine, rest * intercept + offset, rest * corrections
    return Model(names, mean, deviation, scale, slopes, np.array(intercept), examples, corrections)


def _trend(values: np.ndarray, wanted: np.ndarray, names: Sequence[str]) -> np.ndarray:
    """Ridge regression in which a match can only raise the score and a drop only lower it."""
    signs = np.diag([-1.0 if re.search("dropped|ratio|contradicted", name) else 1.0 for name in names])
    either_way = [name.startswith("share") or "total" in name for name in names]
    directions = np.hstack([signs, -signs[:, either_way]])
    centred = (values - values.mean(axis=0)) @ directions
    factor = np.linalg.cholesky(centred.T @ centred + RIDGE * np.eye(centred.shape[1]))
    return directions @ nnls(factor.T, np.linalg.solve(factor, centred.T @ wanted))[0]


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds sts2012/.")
def main(data: Path) -> None:
    pairs = read_split(data, "train")
    readings = read(text for pair in pairs for text in (pair.left, pair.right))
    pairs += unrelated_pairs(pairs, readings)
    rows = [compare(readings[pair.left], readings[pair.right]).features for pair in pairs]
    model = fit(rows, [pair.score for pair in pairs])
    model.save(WEIGHTS)
    click.echo(f"Fitted {len(model.names)} features on {len(pairs)} pairs: {WEIGHTS.stat().st_size // 1000} kB.")


if __name__ == "__main__":
    main()
