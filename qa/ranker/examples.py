"""Training examples for the ranker: the candidates of real questions, each with its F1."""

import hashlib
import random
import shelve
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from indexing.memory import rank_passages
from indexing.records import Hit, Passage
from indexing.splitting import MAX_CHARS
from qa.evaluation import indexed
from qa.given import cut_passages
from qa.pipeline import weigh
from qa.question import tidy_question
from qa.reader import Reader
from qa.reading import DEPTH
from qa.scoring import token_f1
from qa.squad import Example, QuestionSet, load_squad
from relations.models.encoder import Encoder


@dataclass(frozen=True, slots=True)
class Source:
    """How many questions of a set to use in each way."""

    name: str
    indexed: int  # asked of the whole set
    given: int = 0  # asked of their own passage
    unrelated: int = 0  # asked of one passage from another article
    removed: int = 0  # asked of the whole set without the passages that hold the answer
    off_topic: int = 0  # asked of another set's documents
    other: str = "sleepqa-dev"


SOURCES = (
    Source("squad1-dev", 700, given=100, unrelated=50, removed=100, off_topic=100),
    Source("squad2-dev", 500),
    Source("nq-qed-dev", 431, removed=40, off_topic=100, other="squad1-dev"),
    Source("sleepqa-dev", 338, removed=30, off_topic=50, other="squad1-dev"),
    Source("qasrl-gs-dev", 0, given=300, unrelated=150),
)


@dataclass(frozen=True, slots=True)
class Case:
    group: str  # the set, and the way it was asked
    example: Example
    texts: list[str]
    rows: list[dict[str, float]]

    @property
    def labels(self) -> list[float]:
        return [token_f1(text, self.example.answers) for text in self.texts]


class RememberingReader(Reader):
    """Keeps the neural models' outputs on disk, so that a second run pays only for the relations."""

    def __init__(self, memory: shelve.Shelf[Any]) -> None:
        self._memory = memory

    def _run(self, encoder: Encoder, asked: list[int], text: list[int]) -> np.ndarray:
        key = hashlib.sha1(repr((encoder.folder.name, asked, text)).encode()).hexdigest()
        if key not in self._memory:
            self._memory[key] = encoder.run(asked, text)
        return self._memory[key]


def cases(reader: Reader, source: Source, data: Path) -> Iterator[Case]:
    """Only questions on development articles are asked, though whole sets are indexed."""
    questions = load_squad(data / f"{source.name}.json.gz")
    for way, example, hits in _retrievals(source, questions, data):
        candidates, rows = weigh(reader, tidy_question(example.question), hits) if hits else ([], [])
        yield Case(f"{source.name} {way}", example, [candidate.text for candidate in candidates], rows)


def _retrievals(source: Source, questions: QuestionSet, data: Path) -> Iterator[tuple[str, Example, list[Hit]]]:
    examples = [example for example in questions.examples if not example.held_out]
    random.Random(0).shuffle(examples)
    with indexed(questions.articles) as collection:
        for example in examples[: source.indexed]:
            yield "indexed", example, collection.retrieve(example.question)
        for example in examples[: source.removed]:
            hits = [hit for hit in collection.retrieve(example.question, top_k=30) if not _holds_answer(hit, example)]
            yield "removed", replace(example, answers=()), hits[:DEPTH]
    for example in examples[::-1][: source.given]:
        yield "given", example, rank_passages(example.question, list(cut_passages([example.context])))[:DEPTH]
    for example, other in islice(pairwise(examples), source.unrelated):
        if other.title != example.title and other.context != example.context:
            yield "unrelated", replace(example, answers=()), [Hit(Passage(other.context[:MAX_CHARS]), 0.0)]
    with indexed(load_squad(data / f"{source.other}.json.gz").articles) as collection:
        for example in examples[: source.off_topic]:
            yield "off-topic", replace(example, answers=()), collection.retrieve(example.question)


def _holds_answer(hit: Hit, example: Example) -> bool:
    text = hit.passage.text
    return text in example.context or any(answer.lower() in text.lower() for answer in example.answers)
