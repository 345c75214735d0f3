"""Question answering with each parser: python -m benchmarks.parser.questions --data FOLDER"""

import os
import statistics
from pathlib import Path
from unittest.mock import patch

import click
import numpy as np

from benchmarks.parser.english import data_option
from benchmarks.report import difference, header, row
from benchmarks.systems import run_relqa
from benchmarks.tasks import tasks

SETS = ("squad1-dev", "nq-qed-dev", "squad2-dev", "adv-addsent", "qasrl manner", "behaviour")


@click.command(help=__doc__)
@data_option
@click.option("--questions", default=150, help="The most to ask of each indexed set.")
@click.option("--development", is_flag=True, help="Ask the development questions, not the test questions.")
def main(data: Path, questions: int, development: bool) -> None:
    header("Set", "Questions", "F1, spaCy", "F1, meta", "Difference", "Median ms, spaCy", "Median ms, meta")
    for task in (task for task in tasks(data, questions, development=development) if task.name in SETS):
        runs = []
        for parser in ("spacy", "meta"):
            with patch.dict(os.environ, RELQA_PARSER=parser):
                runs.append(run_relqa(task))
        spacy, meta = (np.array([100 * outcome.f1 for outcome in run]) for run in runs)
        times = (round(1000 * statistics.median(outcome.seconds for outcome in run)) for run in runs)
        row(task.name, len(meta), spacy.mean(), meta.mean(), difference(meta, spacy), *times)


if __name__ == "__main__":
    main()
