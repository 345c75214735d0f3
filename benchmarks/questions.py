"""Accuracy and speed beside both Haystack pipelines, in one run: python -m benchmarks.questions --data FOLDER"""

import random
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.machine import describe_cpu
from benchmarks.systems import Peer, Task, run_relqa
from qa.evaluation import summarize
from qa.squad import load_squad


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds the qa/ folder.")
@click.option("--set", "names", multiple=True, default=["squad1-dev", "nq-qed-dev"], help="May be repeated.")
@click.option("--questions", default=300, help="The most to ask of each set.")
@click.option("--development", is_flag=True, help="Ask about the development articles, not the held-out ones.")
@click.option("--peer-python", default=".venv-peer/bin/python", type=click.Path(exists=True, path_type=Path))
def main(data: Path, names: tuple[str, ...], questions: int, development: bool, peer_python: Path) -> None:
    with ExitStack() as stack:
        peers = {kind: stack.enter_context(closing(Peer(peer_python, kind))) for kind in ("fast", "best")}
        click.echo(f"{describe_cpu()}\n\n| Set | System | Questions | F1 | Answered, % | Median ms | Mean ms |")
        click.echo("| --- " * 7 + "|")
        for name in names:
            whole = load_squad(data / "qa" / f"{name}.json.gz")
            examples = [example for example in whole.examples if example.held_out != development]
            task = Task(replace(whole, examples=random.Random(0).sample(examples, min(questions, len(examples)))))
            for system, run in {"relqa": run_relqa, **peers}.items():
                row = "{questions} | {f1:.1f} | {answered:.0f} | {median_ms:.0f} | {mean_ms:.0f}"
                click.echo(f"| {name} | {system} | {row.format(**summarize(run(task)))} |")


if __name__ == "__main__":
    main()
