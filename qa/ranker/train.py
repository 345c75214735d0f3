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


def fit(training: Sequence[Case]) -> Trees:
    rows = [row for case in training for row in case.rows]
    names = sorted({name for row in rows for name in row})
    data = lightgbm.Dataset(as_matrix(rows, names), [label for case in training for label in case.labels])
    return Trees.from_lightgbm(lightgbm.train(SETTINGS, data, ROUNDS), names)


def cross_validate(everything: Sequence[Case]) -> dict[str, float]:
    """F1 for each group, with each article scored by a model that did not see it."""
    scores = defaultdict(list)
    folds = [zlib.adler32(case.example.title.encode()) % FOLDS for case in everything]
    for fold in range(FOLDS):
        trees = fit([case for case, own in zip(everything, folds, strict=True) if own != fold])
        for case in (case for case, own in zip(everything, folds, strict=True) if own == fold):
            confidence = 1 / (1 + np.exp(-trees.predict(case.rows)))
            answered = confidence.max(initial=0) >= DECLINE_BELOW
            scores[case.group].append(case.labels[confidence.argmax()] if answered else not case.example.answers)
    return {group: 100 * float(np.mean(values)) for group, values in scores.items()}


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
    for group, f1 in sorted(cross_validate(everything).items()):
        click.echo(f"{group:32} {f1:5.1f}")
    fit(everything).save(WEIGHTS)


if __name__ == "__main__":
    main()
