"""Reads the files that changed, on several cores, each within a time limit."""

from collections import deque
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import LifoQueue

from indexing.extraction import Extract, checked_size, extract, failure, fingerprint
from indexing.readers import HAS_OCR
from indexing.worker import Worker
from relations import InputError
from relations.cores import usable_cores

BASE_SECONDS = 60.0
SECONDS_PER_MB = 30.0
OCR_SECONDS_PER_MB = 300.0  # a megabyte can hold thirty scanned pages
MAX_SECONDS = 3 * 3600.0

_MOST_WORKERS = 4  # about as many as one writer keeps up with

# A job of a few small text files is over before a worker has started, and their readers are plain Python.
_PLAIN = {".txt", ".text", ".md", ".markdown", ".csv", ".tsv"}
_PLAIN_BYTES = 50_000


def read_changed(paths: Sequence[str], known: Mapping[str, str]) -> Generator[tuple[str, Extract | None], None, None]:
    """Each path in order, with None if its fingerprint is the `known` one. Close the iterator to stop the workers."""
    count = min(usable_cores(), _MOST_WORKERS)
    workers = [Worker() for _ in range(count)]
    idle: LifoQueue[Worker] = LifoQueue()
    for worker in workers:
        idle.put(worker)
    waiting: deque[tuple[str, Future[Extract] | Extract | None]] = deque()
    plain_bytes = 0
    threads = ThreadPoolExecutor(count)
    try:
        for source in paths:
            path = Path(source)
            try:
                size = checked_size(path)
                if source in known and fingerprint(path) == known[source]:
                    waiting.append((source, None))
                elif path.suffix.lower() in _PLAIN and plain_bytes + size <= _PLAIN_BYTES:
                    plain_bytes += size
                    waiting.append((source, extract(path)))
                else:
                    waiting.append((source, threads.submit(_guarded, idle, path, size)))
            except (OSError, InputError) as error:
                waiting.append((source, failure(error)))
            if len(waiting) > 2 * count:
                yield _finished(*waiting.popleft())
        while waiting:
            yield _finished(*waiting.popleft())
    finally:
        for worker in workers:
            worker.stop()
        threads.shutdown(cancel_futures=True)


def _finished(source: str, job: Future[Extract] | Extract | None) -> tuple[str, Extract | None]:
    return source, job.result() if isinstance(job, Future) else job


def _guarded(idle: LifoQueue[Worker], path: Path, size: int) -> Extract:
    rate = OCR_SECONDS_PER_MB if HAS_OCR and path.suffix.lower() == ".pdf" else SECONDS_PER_MB
    seconds = min(BASE_SECONDS + rate * size / 1e6, MAX_SECONDS)
    worker = idle.get()
    try:
        return worker.call(extract, path, seconds=seconds)
    except TimeoutError:
        problem, lasting = f"reading it took over {seconds:.0f} seconds; split it, or index it by name to retry", True
    except ChildProcessError:
        problem, lasting = "its reader crashed; save a fresh copy", False
    finally:
        idle.put(worker)
    try:
        return Extract(fingerprint(path), problem=problem, lasting=lasting)
    except OSError as error:
        return failure(error)
