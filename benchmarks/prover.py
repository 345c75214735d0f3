"""The prover's speed beside NLTK's ResolutionProver: python -m benchmarks.prover --data FOLDER"""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import click
from nltk.inference.resolution import ResolutionProver

from benchmarks.machine import describe_cpu
from benchmarks.report import header, row
from relations.annotation import Annotation, annotate
from relations.lexicon.wordnet import WordNet
from relations.logic.export import axioms, to_nltk
from relations.logic.forms import LogicForm
from relations.logic.prover import prove
from relations.logic.transform import logic_form
from relations.sts.corpus import read_split

PAIRS = 100  # of each genre
PROVABLE = 30
PATIENCE = 1.0  # seconds for each of ResolutionProver's proofs


def resolution(goal: LogicForm, premise: LogicForm, seconds: float) -> Callable[[], bool]:
    """The same problem, exported and ready for NLTK to solve."""
    prover = ResolutionProver()
    prover.TIMEOUT = seconds
    return partial(prover.prove, to_nltk(goal), [to_nltk(premise, implied=True), *axioms(goal, premise)])


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """Processor milliseconds, and the result."""
    started = time.process_time()
    result = work()
    return 1000 * (time.process_time() - started), result


def proving_time(goal: LogicForm, premise: LogicForm) -> float:
    return timed(partial(prove, replace(goal), replace(premise)))[0]  # a copy has not yet indexed its predicates


def show_speed(genres: dict[str, list[tuple[Annotation, Annotation]]]) -> None:
    def build_and_prove(goal: Annotation, premise: Annotation) -> None:
        prove(logic_form(goal), logic_form(premise))

    times = {}
    for genre, pairs in genres.items():
        first = [timed(partial(build_and_prove, *pair))[0] for pair in pairs]
        again = [timed(partial(build_and_prove, *pair))[0] for pair in pairs]
        alone = [proving_time(*map(logic_form, pair)) for pair in pairs]
        times[genre] = [*zip((len(goal.parse.tokens) for goal, _ in pairs), alone, again, first, strict=True)]
    header("Median processor ms", "Tokens", "Proving", "With building both forms", "The same, at first sight")
    times["All"] = [pair for own in times.values() for pair in own]
    for genre, own in times.items():
        tokens, *medians = map(median, zip(*own, strict=True))
        row(genre, round(tokens), *medians, digits=2)


def show_resolution(pairs: list[tuple[LogicForm, LogicForm]]) -> None:
    provable = [pair for pair in pairs if pair[0].predicates and prove(*pair).complete][:PROVABLE]
    ours = [proving_time(*pair) for pair in provable]
    theirs, solved = zip(*(timed(resolution(*pair, PATIENCE)) for pair in provable), strict=True)
    header("Provable pairs", "Count", "Median ms, ours", "Median ms, ResolutionProver", "Median ratio", "Least ratio")
    for name, chosen in {
        "Solved by both": solved,
        f"All, stopping it after {PATIENCE:g} s": [True] * len(ours),
    }.items():
        both = [(mine, other, other / mine) for mine, other, kept in zip(ours, theirs, chosen, strict=True) if kept]
        row(name, len(both), *map(median, zip(*both, strict=True)), min(ratio for *_, ratio in both), digits=2)


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path), help="Holds sts2012/.")
def main(data: Path) -> None:
    click.echo(describe_cpu())
    click.echo(f"The lexicon loads in {median(timed(WordNet)[0] for _ in range(3)):.0f} ms of processor time.")
    rated, genres = read_split(data, "train"), {}
    for genre in sorted({pair.genre for pair in rated}):
        sample = random.Random(0).sample([pair for pair in rated if pair.genre == genre], PAIRS)
        genres[genre] = [*zip(annotate([p.left for p in sample]), annotate([p.right for p in sample]), strict=True)]
        for pair in genres[genre]:
            _ = pair[0].frames, pair[1].frames  # roles are labelled when first read, which is not the prover's time
    show_speed(genres)
    alike = [annotate(pair[1:3]) for pair in rated if pair.genre == "MSRvid" and pair.score >= 4]
    show_resolution([(logic_form(goal), logic_form(premise)) for goal, premise in alike])


if __name__ == "__main__":
    main()
