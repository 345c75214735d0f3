"""Trains the ranker: python -m qa.ranker.train --data FOLDER"""

import gzip
import json
import shelve
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from qa.ranker.examples import SOURCES, Case, RememberingReader, cases
from qa.ranker.learning import cross_validate, outcome
from qa.ranker.model import CAUTION, FOLDER, Ranking
from qa.squad import Example

CASES = "ranker-cases.json.gz"
CAUTIONS = sorted({0, 0.5, 1, 1.5, 2, 3, CAUTION})


def load_cases(work: Path) -> list[Case]:
    """Those of the last training run."""
    records = json.loads(gzip.decompress((work / CASES).read_bytes()))
    return [Case(**{**record, "example": Example(**record["example"])}) for record in records]


def save_cases(everything: Sequence[Case], work: Path) -> None:
    records = [{**vars(case), "example": {**asdict(case.example), "context": ""}} for case in everything]
    (work / CASES).write_bytes(gzip.compress(json.dumps(records, default=float).encode(), compresslevel=1))


def report(everything: Sequence[Case], rankings: Sequence[Ranking]) -> None:
    scores = defaultdict(list)
    for case, ranking in zip(everything, rankings, strict=True):
        best = max(case.labels, default=0)
        scores[f"{case.source} {case.way}"].append([*(outcome(case, ranking, c) for c in CAUTIONS), best])
    click.echo(f"{'Cross-validated F1 by caution':32}" + "".join(f"{c:7.2f}" for c in CAUTIONS) + "   best candidate")
    for group, values in sorted(scores.items()):
        click.echo(f"{group:32}" + "".join(f"{100 * f1:7.1f}" for f1 in np.mean(values, axis=0)))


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
    save_cases(everything, work)
    ranker, rankings = cross_validate(everything)
    report(everything, rankings)
    ranker.save(FOLDER)


if __name__ == "__main__":
    main()
