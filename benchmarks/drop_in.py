"""The fast peer pipeline, before and after relqa's reader takes the place of its own.

python -m benchmarks.drop_in --data FOLDER
"""

import time
from contextlib import closing
from functools import partial
from pathlib import Path

import click
import numpy as np
from haystack import Document, Pipeline
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack.document_stores.types import DuplicatePolicy

from benchmarks.machine import describe_cpu
from benchmarks.report import difference, header, row
from benchmarks.systems import Peer, peer_documents
from benchmarks.tasks import Task, tasks
from qa.evaluation import Outcome, summarize
from qa.haystack import RelqaExtractiveReader
from relations.annotation import forget

SETS = ("squad1-dev", "nq-qed-dev", "sleepqa-dev", "squad2-dev", "adv-addsent", "off-topic")
TIMED_SET = "squad1-dev"


def run_swapped(task: Task) -> list[Outcome]:
    """peer.py's fast pipeline with the other reader. As there, a question's time includes retrieval."""
    forget()
    outcomes = []
    for part in task.parts:
        store = InMemoryDocumentStore()
        store.write_documents([Document(content=text) for text in peer_documents(part)], DuplicatePolicy.SKIP)
        pipeline = Pipeline()
        pipeline.add_component("retriever", InMemoryBM25Retriever(store, top_k=3))
        pipeline.add_component("reader", RelqaExtractiveReader(model="deepset/tinyroberta-squad2", top_k=1))
        pipeline.connect("retriever.documents", "reader.documents")
        pipeline.warm_up()
        for example in part.examples:
            started = time.perf_counter()
            answers = pipeline.run({"query": example.question})["reader"]["answers"]
            answer = max(answers, key=lambda found: found.score).data if answers else ""
            outcomes.append(Outcome(example, answer or "", time.perf_counter() - started))
    return outcomes


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds the qa/ folder.")
@click.option("--set", "names", multiple=True, default=SETS, type=click.Choice(SETS), help="May be repeated.")
@click.option("--questions", default=240, help="The most to ask of each set.")
@click.option("--timed", default=20, help=f"The questions of {TIMED_SET} to time.")
@click.option("--development", is_flag=True, help="Ask about the development articles, not the held-out ones.")
@click.option("--peer-python", default=".venv-peer/bin/python", type=click.Path(exists=True, path_type=Path))
@click.option("--work", default="work", type=click.Path(path_type=Path), help="Keeps the peer's answers between runs.")
def main(
    data: Path, names: tuple[str, ...], questions: int, timed: int, development: bool, peer_python: Path, work: Path
) -> None:
    click.echo(describe_cpu())
    with closing(Peer(peer_python, "fast", work)) as peer:
        if timed:
            task = next(task for task in tasks(data, timed, development=development) if task.name == TIMED_SET)
            header("Reader", "Median ms", "Mean ms")
            for name, run in {"Transformers": partial(peer, timed=True), "relqa": run_swapped}.items():
                scores = summarize(run(task))
                row(name, round(scores["median_ms"]), round(scores["mean_ms"]))
        header("Set", "Questions", "F1 before", "F1 after", "Gain")
        scored = []
        for task in tasks(data, questions, development=development):
            if task.name in names:
                scored.append(np.array([[100 * outcome.f1 for outcome in run(task)] for run in (peer, run_swapped)]))
                _show(task.name, *scored[-1])
        _show("All", *np.hstack(scored))


def _show(name: str, before: np.ndarray, after: np.ndarray) -> None:
    row(name, len(before), before.mean(), after.mean(), difference(after, before))


if __name__ == "__main__":
    main()
