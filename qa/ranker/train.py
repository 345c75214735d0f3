"""Trains the ranker: python -m qa.ranker.train --data FOLDER"""

import shelve
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click
import lightgbm
import numpy as np
from tqdm import tqdm

from qa.pipeline import DECLINE_BELOW
from qa.ranker.examples import SOURCES, Case, RememberingReader, cases
from qa.ranker.model import WEIGHTS
from relations.models.trees import Trees, as_matrix

SETTINGS = {
    "objective": "cross_entropy",
    "learning_rate": 0.05,
    "num_leaves": 16,
    "max_depth": 6,
    "min_data_in_leaf": 60,
    "feature_fraction": 0.7,
    "lambda_l2": 10,
    "deterministic": True,
    "verbose": -1,
}
ROUNDS = 200
FOLDS = 4
THRESHOLDS = sorted({0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, DECLINE_BELOW})


def fit(training: Sequence[Case]) -> Trees:
    rows = [row for case in training for row in case.rows]
    names = sorted({name for row in rows for name in row})
    data = lightgbm.Dataset(as_matrix(rows, names), [label for case in training for label in case.labels])
    return Trees.from_lightgbm(lightgbm.train(SETTINGS, data, ROUNDS), names)


def cross_validate(everything: Sequence[Case]) -> dict[str, np.ndarray]:
    """F1 for each group at each of `THRESHOLDS`, with each article scored by a model that did not see it."""
    scores = defaultdict(list)
    folds = [zlib.adler32(case.example.title.encode()) % FOLDS for case in everything]
    for fold in range(FOLDS):
        trees = fit([case for case, own in zip(everything, folds, strict=True) if own != fold])
        for case in (case for case, own in zip(everything, folds, strict=True) if own == fold):
            confidence = 1 / (1 + np.exp(-trees.predict(case.rows)))
            f1 = case.labels[confidence.argmax()] if case.rows else 0
            scores[case.group].append(np.where(confidence.max(initial=-1) >= THRESHOLDS, f1, not case.example.answers))
    return {group: 100 * np.mean(values, axis=0) for group, values in scores.items()}


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds the qa/ folder.")
@click.option("--work", default="work", type=click.Path(path_type=Path), help="Keeps results between runs.")
def main(data: Path, work: Path) -> None:
    work.mkdir(exist_ok=True)
    with shelve.open(work / "readings") as memory:
        reader = RememberingReader(memory)
        everything = [
            case for source in SOURCES for case in tqdm(cases(reader, source, data / "qa"), source.name, disable=None)
        ]
    click.echo(f"{'F1 when declining below':32}" + "".join(f"{threshold:7.2f}" for threshold in THRESHOLDS))
    for group, scores in sorted(cross_validate(everything).items()):
        click.echo(f"{group:32}" + "".join(f"{f1:7.1f}" for f1 in scores))
    fit(everything).save(WEIGHTS)


if __name__ == "__main__":
    main()
