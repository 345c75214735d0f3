"""Training examples for the ranker: the candidates of real questions, each with its F1."""

import hashlib
import random
import shelve
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from indexing.memory import memory_search
from indexing.records import Hit
from indexing.splitting import MAX_CHARS
from qa.behaviour import development, records
from qa.distractors import one_version_each
from qa.evaluation import indexed
from qa.given import cut_passages
from qa.pipeline import weigh
from qa.reader import Reader
from qa.retrieval import Search, retrieve
from qa.scoring import token_f1
from qa.squad import Example, QuestionSet, load_squad
from qa.wording import as_yes_no
from relations.lexicon.lists import NO_LISTS
from relations.models.encoder import Encoder
from relations.words import STOP_WORDS

Asking = Iterator[tuple[str, Example, Search]]  # the way of asking, the question, and what it is asked of


@dataclass(frozen=True, slots=True)
class Source:
    """How many questions of a set to use in each way."""

    name: str
    indexed: int = 0  # asked of the whole set
    keywords: int = 0  # the same, in lower case and without function words
    given: int = 0  # asked of their own passage
    unrelated: int = 0  # asked of one passage from another article
    removed: int = 0  # asked of the whole set without the passages that hold the answer
    off_topic: int = 0  # asked of another set's documents
    other: str = "sleepqa-dev"


_GENERATED = {"behaviour": development, "records": records}
SOURCES = (
    Source("behaviour", given=2280, unrelated=100),
    Source("records", given=400),
    Source("qasrl-gs-dev", given=1300, unrelated=150),
    Source("adv-addsent", 500),
    Source("squad2-dev", 800),
    Source("squad1-dev", 600, keywords=80, given=100, unrelated=50, removed=80, off_topic=100),
    Source("nq-qed-dev", 431, keywords=40, removed=40, off_topic=100, other="squad1-dev"),
    Source("sleepqa-dev", 338, keywords=30, removed=30, off_topic=60, other="squad1-dev"),
    Source("fairytaleqa-val", 300, off_topic=30, other="nq-qed-dev"),
    Source("covidqa-200423", 250, off_topic=30, other="policyqa-dev"),
    Source("policyqa-dev", 250, off_topic=30, other="covidqa-200423"),
)


@dataclass(frozen=True)
class Case:
    source: str
    way: str
    example: Example
    texts: list[str]
    rows: list[dict[str, float]]
    labels: list[float]  # each candidate's F1


class RememberingReader(Reader):
    """Keeps the neural models' outputs on disk, so that a second run pays only for the relations."""

    def __init__(self, memory: shelve.Shelf[Any]) -> None:
        self._memory = memory

    def _run(self, encoder: Encoder, asked: list[int], text: list[int]) -> np.ndarray:
        key = hashlib.sha1(repr((encoder.folder.name, asked, text)).encode()).hexdigest()
        if key not in self._memory:
            self._memory[key] = encoder.run(asked, text)
        return self._memory[key]


def make_case(reader: Reader, source: str, way: str, example: Example, search: Search) -> Case:
    """A yes/no question has no candidates, since it never reaches the ranker."""
    question, hits = retrieve(search, example.question, NO_LISTS)
    candidates, rows = weigh(reader, question, hits) if hits and not as_yes_no(question) else ([], [])
    texts = [candidate.text for candidate in candidates]
    return Case(source, way, example, texts, rows, [token_f1(text, example.answers) for text in texts])


def given_search(text: str) -> Search:
    return memory_search(list(cut_passages([text])))


def cases(reader: Reader, source: Source, data: Path) -> Iterator[Case]:
    """Only questions on development articles are asked, though whole sets are indexed."""

    def load(name: str) -> QuestionSet:
        return load_squad(data / f"{name}.json.gz")

    if source.name in _GENERATED:
        asking = _without_index(source, _shuffled(_GENERATED[source.name].examples(source.given)))
    elif source.name == "adv-addsent":
        draws = (one_version_each(load(source.name), random.Random(seed), move=seed % 2 == 1) for seed in range(10, 20))
        asking = islice((found for draw in draws for found in _asking(source, draw, load)), source.indexed)
    else:
        asking = _asking(source, load(source.name), load)
    return (make_case(reader, source.name, *found) for found in asking)


def _shuffled(examples: list[Example]) -> list[Example]:
    return random.Random(0).sample(examples, len(examples))


def _asking(source: Source, questions: QuestionSet, load: Callable[[str], QuestionSet]) -> Asking:
    examples = _shuffled([example for example in questions.examples if not example.held_out])
    with indexed(questions.articles if source.indexed else []) as collection:
        for example in examples[: source.indexed]:
            yield "indexed", example, collection.retrieve
        for example in examples[: source.keywords]:
            words = [word for word in example.question.lower().rstrip("? ").split() if word not in STOP_WORDS]
            yield "keywords", replace(example, question=" ".join(words) or example.question), collection.retrieve
        for example in examples[: source.removed]:
            yield "removed", replace(example, answers=()), _without_answer(collection.retrieve, example)
    manner_first = sorted(examples, key=lambda example: example.record.get("wh") == "how")[::-1]
    yield from _without_index(source, manner_first)
    with indexed(load(source.other).articles if source.off_topic else []) as collection:
        for example in examples[: source.off_topic]:
            yield "off-topic", replace(example, answers=()), collection.retrieve


def _without_index(source: Source, examples: list[Example]) -> Asking:
    for example in examples[: source.given]:
        yield "manner" if example.record.get("wh") == "how" else "given", example, given_search(example.context)
    for example, other in islice(pairwise(_shuffled(examples)), source.unrelated):
        if other.title != example.title and other.context != example.context:
            yield "unrelated", replace(example, answers=()), given_search(other.context[:MAX_CHARS])


def _without_answer(search: Search, example: Example) -> Search:
    def holds_answer(hit: Hit) -> bool:
        text = hit.passage.text
        return text in example.context or any(answer.lower() in text.lower() for answer in example.answers)

    return lambda words, top_k: [hit for hit in search(words, 30) if not holds_answer(hit)][:top_k]
