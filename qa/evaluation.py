"""Scores relqa on questions whose answers are known."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from indexing.records import Block, Document
from indexing.splitting import split_document
from qa.collection import Collection
from qa.given import answer
from qa.pipeline import warm_up
from qa.results import Result
from qa.scoring import exact_match, token_f1
from qa.squad import Example, QuestionSet
from qa.wording import tidy_question
from relations import InputError


@dataclass(frozen=True, slots=True)
class Outcome:
    example: Example
    prediction: str  # empty for a decline
    seconds: float
    confidence: float = 0.0

    @property
    def f1(self) -> float:
        return token_f1(self.prediction, self.example.answers)


@contextmanager
def indexed(articles: Iterable[tuple[str, Sequence[str]]]) -> Iterator[Collection]:
    """A temporary collection of (title, paragraphs), split as files are."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Collection(folder) as collection:
        with collection.store.writing():
            for number, (title, paragraphs) in enumerate(articles):
                parts = dict.fromkeys(part for paragraph in paragraphs for part in paragraph.split("\n\n"))
                document = Document([*map(Block, parts)], title.replace("_", " "))
                collection.store.put(f"{number}:{title}", "", split_document(document, f"{number}:{title}"))
        yield collection


def evaluate(questions: QuestionSet, *, given_passage: bool = False) -> Iterator[Outcome]:
    """Ask each question of the whole set as one collection, or of its own passage alone."""
    for number, example in enumerate(questions.examples, 1):
        try:
            tidy_question(example.question)
        except InputError as error:
            raise InputError(f"Question {number}: {error}") from error
    warm_up()
    with indexed([] if given_passage else questions.articles) as collection:
        for example in questions.examples:
            yield _timed(
                example, lambda e: answer(e.question, [e.context]) if given_passage else collection.ask(e.question)
            )


def summarize(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """Percentages, and milliseconds a question."""
    milliseconds = sorted(1000 * outcome.seconds for outcome in outcomes)
    return {
        "questions": len(outcomes),
        "exact_match": 100 * statistics.fmean(exact_match(o.prediction, o.example.answers) for o in outcomes),
        "f1": 100 * statistics.fmean(outcome.f1 for outcome in outcomes),
        "answered": 100 * statistics.fmean(bool(outcome.prediction) for outcome in outcomes),
        "median_ms": statistics.median(milliseconds),
        "mean_ms": statistics.fmean(milliseconds),
        "p95_ms": milliseconds[int(0.95 * len(milliseconds))],
    }


def _timed(example: Example, ask: Callable[[Example], Result]) -> Outcome:
    started = time.perf_counter()
    found = ask(example).answer
    seconds = time.perf_counter() - started
    return Outcome(example, found.text, seconds, found.confidence) if found else Outcome(example, "", seconds)
