"""An index on OpenSearch with two shards beside a local one, on Linux.

python -m tests.opensearch_server .opensearch python -m benchmarks.scaling --data FOLDER
"""

import os
import random
import shelve
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import click
import numpy as np

import qa
from benchmarks.ablation import calibration_error, scores
from benchmarks.indexing import vary
from benchmarks.machine import describe_cpu
from benchmarks.report import difference, header, row
from qa.ranker.examples import Case, RememberingReader, make_case
from qa.ranker.model import Ranker
from qa.scoring import token_f1
from qa.squad import QuestionSet, load_squad
from tests.opensearch_server import SERVER, VARIABLE
from tests.stores import place, request

NOVEL_QUESTIONS = {  # model-written
    "Who is the housekeeper at Thornfield?": "Mrs. Fairfax",
    "What is the name of Long John Silver's parrot?": "Captain Flint",
    "What is the name of Mr. Rochester's dog?": "Pilot",
    "Who is the warden of Hiram's Hospital?": "Mr. Harding",
    "Where is Sir Leicester Dedlock's place, Chesney Wold?": "Lincolnshire",
    "What is the name of Almayer's daughter?": "Nina",
    "Which instrument does Mr. Harding play?": "violoncello",
    "What is Jack Dawkins better known as?": "The Artful Dodger",
    "What is the name of Adam Bede's brother?": "Seth",
    "What is the name of Count Fosco's wife?": "Eleanor",
}


@contextmanager
def both(folder: Path) -> Iterator[tuple[qa.Collection, qa.Collection, str]]:
    """An empty local collection, and one on the server with its URL."""
    with place("opensearch", None) as url, qa.Collection(folder) as local, qa.Collection(url) as remote:
        yield local, remote, url


def clocks() -> np.ndarray:
    """Seconds of wall time, of CPU time here and in finished workers, and of the server's CPU time."""
    ticks = Path(f"/proc/{os.environ[f'{VARIABLE}_PID']}/stat").read_text().split()[13:15]
    return np.array([time.perf_counter(), sum(os.times()[:4]), sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")])


def show_quality(questions: QuestionSet, count: int, work: Path, readings: Path) -> None:
    folder = work / "articles"
    folder.mkdir()
    for title, paragraphs in questions.articles:
        (folder / f"{title.replace('_', ' ').replace('/', ' ')}.txt").write_text("\n\n".join(paragraphs))
    examples = random.Random(0).sample([example for example in questions.examples if example.held_out], count)
    ranker = Ranker.load()
    with both(work / "articles.index") as (local, remote, _), shelve.open(readings) as memory:
        for docs in (local, remote):
            docs.add(folder)
        reader = RememberingReader(memory)
        pairs = [[make_case(reader, "", "", e, docs.retrieve) for docs in (local, remote)] for e in examples]
        tops = [[[hit.passage for hit in docs.retrieve(e.question)] for docs in (local, remote)] for e in examples]
        click.echo(f"\n{remote.store.count():,} passages")
    header("Index", "Questions", "F1", "Calibration error")
    f1 = []
    for name, cases in zip(("Local", "OpenSearch"), zip(*pairs, strict=True), strict=True):
        f1.append(scores(ranker, cases))
        row(name, count, f"{f1[-1].mean():.1f}", _calibration(ranker, cases), digits=3)
    click.echo(f"\nF1, OpenSearch less local: {difference(f1[1], f1[0])}")
    click.echo(f"Same passages in the same order: {sum(first == second for first, second in tops)} of {count}")


def _calibration(ranker: Ranker, cases: tuple[Case, ...]) -> float:
    """Of each question's best candidate, against its F1."""
    best = [
        max(zip(ranker.rank(c.rows).confidences, c.labels, strict=True), key=lambda x: x[0]) for c in cases if c.rows
    ]
    return calibration_error(*np.array(best).T)


def show_load(name: str, remote: qa.Collection, url: str, folder: Path, questions: list[str]) -> None:
    """Add a folder to the index, then time retrieval from all that it holds."""
    before, started = remote.store.count(), clocks()
    remote.add(folder)
    indexing, passages = clocks() - started, remote.store.count()
    request("POST", f"{url}/_flush")
    size = request("GET", f"{url}/_stats/store")[1]["_all"]["primaries"]["store"]["size_in_bytes"]
    _milliseconds(remote, questions[1::2])  # the server compiles its code as it runs
    whole = _milliseconds(remote, questions[::2])
    with patch("indexing.opensearch_search._MOST_WEIGHED", 0):  # leaves the one request that grows with the index
        ranking = _milliseconds(remote, questions)
    retrieval = np.median(whole[:, 0]), *whole[:, 1:].mean(axis=0), ranking[:, 2].mean()
    row(name, f"{passages - before:,}", *indexing, f"{passages:,}", size / 1e6, *retrieval)


def _milliseconds(docs: qa.Collection, questions: list[str]) -> np.ndarray:
    times = [clocks()]
    for question in questions:
        docs.retrieve(question)
        times.append(clocks())
    return 1000 * np.diff(times, axis=0)  # (questions, clocks)


def show_novels(data: Path, copies: int, questions: list[str], work: Path) -> None:
    with tarfile.open(data / "novels.tar.xz") as archive:
        archive.extractall(novels := work / "novels", filter="data")
    with both(work / "novels.index") as (local, remote, url):
        header(
            *("Run", "Passages added", "Wall s", "relqa CPU s", "Server CPU s", "Passages in all", "Disk MB"),
            *("Retrieval, median wall ms", "relqa CPU ms", "Server CPU ms", "Of that, ranking"),
        )
        show_load("Novels", remote, url, novels, questions)
        local.add(novels)
        answers = {q: [_answer(docs, q) for docs in (local, remote)] for q in NOVEL_QUESTIONS}
        if copies:
            vary(novels, work / "copies", copies)
            show_load(f"And {copies} varied copies", remote, url, work / "copies", questions)
    header("Question", "Expected", "Local", "OpenSearch", "F1")
    for question, expected in NOVEL_QUESTIONS.items():
        row(question, expected, *answers[question], 100.0 * token_f1(answers[question][1], [expected]))


def _answer(docs: qa.Collection, question: str) -> str:
    answer = docs.ask(question).answer
    return " ".join(answer.text.split()) if answer else ""


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds qa/ and the novels.")
@click.option("--questions", default=150, help="How many test questions to ask; 0 for none.")
@click.option("--novels/--no-novels", default=True)
@click.option("--copies", default=2, type=click.IntRange(0, 20), help="Varied copies of each novel to add afterwards.")
@click.option("--work", default="work", type=Path, help="Keeps the reader's outputs, so that it runs once for both.")
def main(data: Path, questions: int, novels: bool, copies: int, work: Path) -> None:
    if not SERVER:
        raise click.UsageError("Run this through tests.opensearch_server, as --help shows.")
    click.echo(f"{describe_cpu()}, load {os.getloadavg()[0]:.1f}")
    work.mkdir(exist_ok=True)
    squad, tales = (load_squad(data / "qa" / f"{name}.json.gz") for name in ("squad1-dev", "fairytaleqa-val"))
    with tempfile.TemporaryDirectory() as scratch:
        if questions:
            show_quality(squad, questions, Path(scratch), work / "scaling-readings")
        if novels:
            show_novels(data, copies, [e.question for e in random.Random(0).sample(tales.examples, 300)], Path(scratch))


if __name__ == "__main__":
    main()
