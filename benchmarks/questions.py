"""Accuracy and speed beside both Haystack pipelines, in one run: python -m benchmarks.questions --data FOLDER"""

import json
import subprocess
import sys
import timeit
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click
import numpy as np

from benchmarks.machine import describe_cpu
from benchmarks.report import difference, header, row
from benchmarks.systems import PEER, Peer, peer_documents, run_relqa, run_unseen
from benchmarks.tasks import UNSEEN_SETS, Task, tasks
from qa.evaluation import indexed, summarize

PEERS = ("fast", "best")
TIMED_SETS = ("squad1-dev", "nq-qed-dev")


def show_speed(timed: list[Task], peers: dict[str, Peer]) -> None:
    header("Set", "System", "Median ms", "Mean ms")
    for task in timed:
        for name, run in {"relqa": run_relqa, **{k: partial(peer, timed=True) for k, peer in peers.items()}}.items():
            scores = summarize(run(task))
            row(task.name, name, round(scores["median_ms"]), round(scores["mean_ms"]))


def show_cold_start(python: Path, task: Task) -> None:
    """From a new process to the first answer, with the models on disk. The peer must also fill its store."""
    [part] = task.parts
    question = part.examples[0].question
    requests = [json.dumps({"documents": peer_documents(part)}), json.dumps({"question": question}), ""]
    header("Cold start", "Seconds")
    with indexed(part.articles) as docs:
        own = [Path(sys.executable).with_name("relqa"), "ask", question, "--index", docs.folder]
        for name, command, given in (("relqa ask", own, ""), ("fast", [python, PEER, "fast"], "\n".join(requests))):
            run = partial(subprocess.run, command, input=given, text=True, capture_output=True, check=True)
            row(name, min(timeit.repeat(run, number=1, repeat=2)))


def show_accuracy(chosen: list[Task], peers: dict[str, Peer], work: Path) -> None:
    header("Set", "Questions", "relqa", *peers, "Over the better peer")
    for task in chosen:
        relqa = partial(run_unseen, work=work) if task.name in UNSEEN_SETS else run_relqa
        own, *others = (np.array([100 * o.f1 for o in run(task)]) for run in (relqa, *peers.values()))
        row(task.name, len(own), *map(np.mean, (own, *others)), difference(own, max(others, key=np.mean)))


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds the qa/ folder.")
@click.option("--set", "names", multiple=True, help="Only the sets whose name starts so. May be repeated.")
@click.option("--questions", default=240, help="The most to ask of each set.")
@click.option("--timed", default=40, help="The questions to time, on each of two sets.")
@click.option("--development", is_flag=True, help="Ask about the development articles, not the held-out ones.")
@click.option("--peer", "kinds", multiple=True, default=PEERS, type=click.Choice(PEERS), help="May be repeated.")
@click.option("--peer-python", default=".venv-peer/bin/python", type=click.Path(exists=True, path_type=Path))
@click.option("--work", default="work", type=click.Path(path_type=Path), help="Keeps the peers' answers between runs.")
def main(
    data: Path,
    names: tuple[str, ...],
    questions: int,
    timed: int,
    development: bool,
    kinds: tuple[str, ...],
    peer_python: Path,
    work: Path,
) -> None:
    click.echo(describe_cpu())
    with ExitStack() as stack:
        peers = {kind: stack.enter_context(closing(Peer(peer_python, kind, work))) for kind in kinds}
        if timed:
            chosen = [task for task in tasks(data, timed, development=development) if task.name in TIMED_SETS]
            show_speed(chosen, {"fast": peers["fast"]} if "fast" in peers else peers)
            show_cold_start(peer_python, chosen[0])
        everything = tasks(data, questions, development=development)
        show_accuracy([task for task in everything if task.name.startswith(names or "")], peers, work)


if __name__ == "__main__":
    main()
