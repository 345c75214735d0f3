"""Indexing beside Haystack, and at scale, on Linux: python -m benchmarks.indexing --data FOLDER --peer-python PATH"""

import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click
import numpy as np

import qa
from benchmarks.machine import describe_cpu
from benchmarks.report import header, row
from qa.squad import load_squad

PEER = Path(__file__).with_name("indexing_peer.py")

_INDEX = """
import sys, qa
print(flush=True)
with qa.Collection(sys.argv[1]) as docs:
    docs.add(sys.argv[2])
    print(docs.store.count())
"""


def measure(name: str, *command: object) -> None:
    """Time a program and all its children. It prints a line when its imports are done, and last, its passages."""
    peaks: dict[int, int] = {}
    started = time.perf_counter()
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        imports = sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            _note_peaks(process.pid, peaks)
            time.sleep(0.02)
        wall, (_, status, usage) = time.perf_counter() - started, ended
        if status:
            raise click.ClickException(f"{name} failed.")
        passages = int(process.stdout.read())
    cpu = usage.ru_utime + usage.ru_stime
    row(name, f"{passages:,}", wall, cpu, cpu - imports, round(sum(peaks.values()) * 1024 / 1e6), digits=2)


def _note_peaks(pid: int, peaks: dict[int, int]) -> None:
    """Each process's peak resident size in KiB. Their sum is an upper bound on the whole tree's."""
    with suppress(OSError):
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peaks[pid] = int(peak[1])
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                _note_peaks(int(child), peaks)


def vary(novels: Path, target: Path, copies: int) -> None:
    """Copies in which one word in twenty, never the same, is respelled: passages differ and the vocabulary grows."""
    target.mkdir()
    for path in novels.iterdir():
        words = path.read_bytes().split(b" ")
        for copy in range(copies):
            varied = words.copy()
            varied[copy::20] = [b"%c%s" % (ord("a") + copy, word) for word in words[copy::20]]
            (target / f"{path.stem} {copy}.txt").write_bytes(b" ".join(varied))


def show_retrieval(name: str, index: Path, questions: list[str], within: list[Path]) -> None:
    with qa.Collection(index) as docs:
        seconds = []
        for question in questions:
            wall, cpu = time.perf_counter(), time.process_time()
            docs.retrieve(question, within=within)
            seconds.append((time.perf_counter() - wall, time.process_time() - cpu))
    walls, cpus = 1000 * np.array(seconds).T
    row(name, walls[0], *np.percentile(walls[1:], [50, 95]), np.median(cpus[1:]))


@click.command()
@click.option("--data", type=Path, required=True, help="The folder with novels.tar.xz and qa/.")
@click.option("--peer-python", type=Path, help="The Python that has Haystack.")
@click.option("--copies", default=0, type=click.IntRange(0, 20), help="Also index so many varied copies of each novel.")
def main(data: Path, peer_python: Path | None, copies: int) -> None:
    click.echo(f"{describe_cpu()}, load {os.getloadavg()[0]:.1f}")
    sets = [load_squad(data / "qa" / f"{name}.json.gz") for name in ("fairytaleqa-val", "squad1-dev")]
    questions = [example.question for part in sets for example in part.examples[:: len(part.examples) // 250][:250]]
    with tempfile.TemporaryDirectory() as work, tarfile.open(data / "novels.tar.xz") as archive:
        folders = {"novels": Path(work, "novels")}
        archive.extractall(folders["novels"], filter="data")
        if copies:
            vary(folders["novels"], folders.setdefault(f"novels x {copies}", Path(work, "copies")), copies)
        header("Run", "Passages", "Wall s", "CPU s", "CPU s after imports", "Peak MB")
        if peer_python:
            measure("Haystack, novels", peer_python, PEER, folders["novels"])
        for name, folder in folders.items():
            for run in (name, f"{name}, unchanged"):
                measure(f"relqa, {run}", sys.executable, "-c", _INDEX, folder.with_suffix(".index"), folder)
        header("Retrieval", "First ms", "Median ms", "95th percentile ms", "Median CPU ms")
        for name, folder in folders.items():
            show_retrieval(name, folder.with_suffix(".index"), questions, [])
            show_retrieval(
                f"{name}, within 5 files", folder.with_suffix(".index"), questions, sorted(folder.iterdir())[:5]
            )


if __name__ == "__main__":
    main()
