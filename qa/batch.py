"""Answers many questions at once, with a process for each core.

Much of a question's time is spent in Python, so threads would leave most cores idle. This process retrieves, and the
workers never see the index.
"""

import os
import pickle
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from queue import SimpleQueue

from indexing.records import Hit
from indexing.worker import Worker
from qa.models import download
from qa.pipeline import checked_top_k, conclude, warm_up
from qa.results import Result
from qa.retrieval import Search, retrieve
from relations import InputError, RelqaError
from relations.cores import usable_cores
from relations.lexicon.lists import WordLists
from relations.parsers import ParserName, chosen_parser

QUESTIONS_PER_WORKER = 50  # fewer are answered before a worker has paid for loading its models
MAX_SECONDS = 300.0  # for one question in a worker
_AHEAD = 8  # questions in hand for each worker, so that a slow one does not leave the others idle

Outcome = Result | InputError


def answer_each(
    questions: Sequence[str],
    search: Search,
    top_k: int,
    lists: WordLists,
    reader: str | None,
    parser: ParserName,
    workers: int | None,
) -> Generator[Outcome, None, None]:
    """A result for each question, in order, or the error that it alone caused. Close the iterator to stop early."""
    checked_top_k(top_k)
    if workers is None:
        workers = max(min(usable_cores(), len(questions) // QUESTIONS_PER_WORKER), 1)
    if workers < 1:
        raise InputError(f"workers is {workers}: ask for at least 1.")
    retrieved = (_retrieve(search, question, lists) for question in questions)
    if min(workers, len(questions)) <= 1:  # each model then spreads its own work over the cores
        warm_up(reader, parser)  # so that a missing model is an error now, not halfway
        return (
            job if isinstance(job, InputError) else _conclude(*job, top_k, lists, reader, parser) for job in retrieved
        )
    download(reader)  # here, where its progress can be seen
    chosen_parser(parser)  # a wrong one is an error now
    return _in_workers(retrieved, pickle.dumps((top_k, lists, reader, parser)), min(workers, len(questions)))


def _retrieve(search: Search, question: str, lists: WordLists) -> tuple[str, list[Hit]] | InputError:
    try:
        return retrieve(search, question, lists)
    except InputError as error:
        return error


def _conclude(
    question: str, hits: list[Hit], top_k: int, lists: WordLists, reader: str | None, parser: ParserName
) -> Outcome:
    try:
        return conclude(question, hits, top_k, lists, reader, parser)
    except RelqaError:  # such as a missing model, which every other question would meet too
        raise
    except Exception as error:  # a fault in relqa or a library must cost this question only
        return InputError(f"Answering failed ({type(error).__name__}: {error!s:.200}): word the question another way.")


def _in_workers(
    retrieved: Generator[tuple[str, list[Hit]] | InputError, None, None], settings: bytes, count: int
) -> Generator[Outcome, None, None]:
    workers = [Worker() for _ in range(count)]
    idle: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def ask(job: tuple[str, list[Hit]] | InputError) -> Outcome:
        if isinstance(job, InputError):
            return job
        worker = idle.get()
        try:
            outcome = worker.call(_work, *job, settings, seconds=MAX_SECONDS)
        except (TimeoutError, ChildProcessError):
            return InputError("The process that had this question hung or died: ask it again, with fewer workers.")
        finally:
            idle.put(worker)
        if isinstance(outcome, Result | InputError):
            return outcome
        raise outcome

    waiting: deque[Future[Outcome]] = deque()
    threads = ThreadPoolExecutor(count)
    try:
        for job in retrieved:
            waiting.append(threads.submit(ask, job))
            if len(waiting) > _AHEAD * count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for worker in workers:
            worker.stop()
        threads.shutdown(cancel_futures=True)


_unpacked = cache(pickle.loads)  # word lists can be long, and are the same for every question


def _work(question: str, hits: list[Hit], settings: bytes) -> Result | RelqaError:
    os.environ["RELQA_THREADS"] = "1"  # the other cores have workers of their own
    try:
        return _conclude(question, hits, *_unpacked(settings))
    except RelqaError as error:
        return error
