"""Runs the steps of training on all cores, and keeps each result on disk so that a stopped run can go on."""

import hashlib
import shutil
import threading
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from relations.cores import usable_cores
from relations.errors import InputError
from relations.models.arrays import load_arrays, save_arrays
from relations.parser.jit import SOURCES

Progress = Callable[[str, int, int], None]  # the stage's name, how much of it is done, and how much there is
Tick = Callable[[int], None]  # a job reports some more of its work as done
Job = Callable[[Tick], Mapping[str, Any]]

_NAME_LENGTH = 20
_MOST_THREADS = 8  # each holds a model in training


def digest(*values: Any) -> str:
    """Names a result by all that it depends on."""
    hasher = hashlib.sha256()
    for value in values:
        hasher.update(value.tobytes() if isinstance(value, np.ndarray) else ascii(value).encode())
    return hasher.hexdigest()[:_NAME_LENGTH]


class Steps:
    def __init__(self, folder: Path, progress: Progress | None = None) -> None:
        self.folder, self.progress = folder, progress or (lambda *_: None)

    def run(self, stage: str, key: str, jobs: Sequence[Job], sizes: Sequence[int]) -> Iterator[dict[str, np.ndarray]]:
        """Does the jobs that no earlier run did under this key. Their results are read back one at a time."""
        key = digest(key, *SOURCES)  # what other code made is not reused
        names = [digest(stage, key, number) for number in range(len(jobs))]
        lock, stopping = threading.Lock(), threading.Event()
        done, total = sum(size for name, size in zip(names, sizes, strict=True) if self.has(name)), sum(sizes)

        def tick(more: int) -> None:
            nonlocal done
            if stopping.is_set():
                raise CancelledError
            with lock:
                done += more
                self.progress(stage, done, total)

        def do(name: str, job: Job) -> None:
            if not self.has(name):
                tick(0)
                self.put(name, job(tick))

        tick(0)
        with ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS)) as threads:
            try:
                list(threads.map(do, names, jobs))
            finally:
                stopping.set()
        return map(self.get, names)

    def has(self, name: str) -> bool:
        return zipfile.is_zipfile(self._path(name))  # a power cut can leave it empty

    def put(self, name: str, arrays: Mapping[str, Any]) -> None:
        with self._writing():
            save_arrays(self._path(name), arrays, compress=False)

    def scratch(self, key: str) -> Path:
        """A place for a folder of the caller's own, which is cleared with the rest."""
        with self._writing():
            return self.folder / digest(key)

    def get(self, name: str) -> dict[str, np.ndarray]:
        return load_arrays(self._path(name))

    def clear(self) -> None:
        """Deletes the results, and the folder if it holds nothing else."""
        for path in self.folder.glob(f"{'[0-9a-f]' * _NAME_LENGTH}*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the user's text
            yield
        except OSError as error:
            raise InputError(f"Cannot write to {self.folder} ({error.strerror}): train where there is room.") from error

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.npz"
