"""What each part of the relations is worth, and how well the confidence is calibrated.

    python -m benchmarks.ablation --data FOLDER

Refits the ranker to the cases that `python -m qa.ranker.train` left in the work folder.
"""

import shelve
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np

from benchmarks.report import difference, header, row
from benchmarks.tasks import Task, tasks
from qa.evaluation import indexed
from qa.ranker.examples import Case, RememberingReader, given_search, make_case
from qa.ranker.learning import PARTS, fit, outcome, without
from qa.ranker.model import Ranker
from qa.ranker.train import load_cases
from qa.reader import Reader

BINS = 10


def task_cases(reader: Reader, task: Task) -> Iterator[Case]:
    for part in task.parts:
        with indexed([] if task.given_passage else part.articles) as collection:
            for example in part.examples:
                search = given_search(example.context) if task.given_passage else collection.retrieve
                yield make_case(reader, task.name, "test", example, search)


def scores(ranker: Ranker, cases: Sequence[Case]) -> np.ndarray:
    return np.array([100 * outcome(case, ranker.rank(case.rows)) for case in cases])


def calibration_error(confidences: np.ndarray, rightness: np.ndarray) -> float:
    """The mean gap between confidence and rightness, over bins of equal width weighted by their size."""
    bins = np.minimum((confidences * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, confidences - rightness)).sum() / len(bins))


def show_calibration(ranker: Ranker, cases: Sequence[Case]) -> None:
    rankings = [(case, ranker.rank(case.rows)) for case in cases if case.rows]
    confidence, f1, given = np.array(
        [(max(r.confidences), case.labels[int(np.argmax(r.confidences))], r.answers()) for case, r in rankings]
    ).T
    header("Calibration error of", "Count", "Against F1", "Against F1 of 0.5 or more")
    for name, chosen in (("Best candidates", given >= 0), ("Answers given", given > 0)):
        errors = (calibration_error(confidence[chosen], right[chosen]) for right in (f1, f1 >= 0.5))
        row(name, int(chosen.sum()), *errors, digits=3)


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds the qa/ folder.")
@click.option("--questions", default=240, help="The most to ask of each indexed set.")
@click.option("--work", default="work", type=click.Path(exists=True, path_type=Path))
def main(data: Path, questions: int, work: Path) -> None:
    with shelve.open(work / "readings") as memory:
        tested = {task.name: list(task_cases(RememberingReader(memory), task)) for task in tasks(data, questions)}
    training, shipped = load_cases(work), Ranker.load()
    show_calibration(shipped, [case for cases in tested.values() for case in cases])
    removals = [*((part,) for part in PARTS), PARTS]
    rankers = [fit([without(case, parts) for case in training]) for parts in removals]
    header("Set", "Questions", "F1", *PARTS, "All four")
    for name, cases in tested.items():
        whole = scores(shipped, cases)
        lesser = (
            scores(r, [without(case, parts) for case in cases]) for r, parts in zip(rankers, removals, strict=True)
        )
        row(name, len(cases), whole.mean(), *(difference(whole, other) for other in lesser))


if __name__ == "__main__":
    main()
