"""Kills indexing at random moments, and checks the index after each: python -m benchmarks.indexing_kills"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import click

import qa

_FILES = 24

# Publishing often puts the kills into every step of it, on files that are quick to index.
_RUN = """
import os, sys, qa, indexing.local
indexing.local.PUBLISH_SECONDS = 0.05
print(flush=True)
qa.Collection(sys.argv[1]).add(sys.argv[2])
os._exit(0)
"""

Contents = dict[str, list[str]]  # each file's passages


def survive_kills(work: Path, kills: int, seed: int = 0) -> Counter[str]:
    """Edit, add and delete files, index them and kill the run, until `kills` runs have died. Counts what each left.

    Raises AssertionError unless each file is then whole and there once, in its old version or its new one. Half of the
    kills are followed by a whole run, which must equal a fresh index, and half by the next kill.
    """
    chance, folder, index = random.Random(seed), work / "files", work / "index"
    folder.mkdir()
    _change(folder, chance, _FILES)
    seconds = _run(index, folder, None)
    before, runs, left = _contents(index), 0, Counter()
    while kills:
        runs += 1
        _change(folder, chance, _FILES // 2)
        killed = _run(index, folder, chance.uniform(0, seconds)) is None
        kills -= killed
        seconds *= 1.04 if killed else 0.8  # so that kills reach the end of a run, however busy the machine
        with qa.Collection(work / f"fresh-{runs}") as fresh:
            fresh.add(folder)
        wanted = _contents(fresh.folder)
        # A question would repair the index, so a copy is asked, and the next run meets what the kill left.
        now = _contents(shutil.copytree(index, work / f"left-{runs}"))
        for path in {*before, *now, *wanted}:
            assert now.get(path) in (before.get(path), wanted.get(path)), f"{path} is lost, partial or doubled"
        if killed:
            left["no file" if now == before else "every file" if now == wanted else "some files"] += 1
        if not killed or kills % 2 == 0:
            with qa.Collection(index) as docs:
                docs.add(folder)
            now = _contents(index)
            assert now == wanted, "the next run did not finish the job"
        before = now
    return left


def _change(folder: Path, chance: random.Random, count: int) -> None:
    for number in chance.sample(range(_FILES), count):
        path = folder / f"{number}.txt"
        path.unlink(missing_ok=True)
        if chance.random() < 0.85:
            lines = (f"Crate {chance.getrandbits(40)} holds pears. " * 15 for _ in range(chance.randint(1, 60)))
            path.write_text("\n\n".join(lines))


def _run(index: Path, folder: Path, patience: float | None) -> float | None:
    """The seconds that indexing took, or None if it was killed."""
    with subprocess.Popen([sys.executable, "-c", _RUN, index, folder], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        started = time.perf_counter()
        try:
            assert process.wait(patience) == 0, "indexing failed"
        except subprocess.TimeoutExpired:
            process.kill()
            return None
    return time.perf_counter() - started


def _contents(index: Path) -> Contents:
    """What a search finds, which must be all that is stored."""
    contents = defaultdict(list)
    with qa.Collection(index) as docs:
        for hit in docs.store.search("pears", top_k=10**6):
            contents[hit.passage.source].append(hit.passage.text)
        assert {path: len(texts) for path, texts in contents.items()} == {
            document.path: document.passages for document in docs.status().documents
        }, "the search index and the store disagree"
    return {path: sorted(texts) for path, texts in contents.items()}


@click.command()
@click.option("--kills", default=50, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as work:
        left = survive_kills(Path(work), kills, seed)
    moments = ", ".join(f"{count} with {done} done" for done, count in left.most_common())
    click.echo(f"Nothing lost or doubled in {kills} kills: {moments}.")


if __name__ == "__main__":
    main()
