"""The passages read for one question, and the sentences of them that are analysed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from indexing.records import Hit
from indexing.terms import terms
from qa.evidence import SHORT_CHARS, Evidence, Sentences, prepare
from qa.question import Question, analyze_question
from qa.reader import SpanScores
from qa.retrieval import with_synonyms
from relations.annotation import annotate
from relations.lexicon.lists import WordLists
from relations.parsers import ParserName

ANALYSED_CHARS = 450  # of a passage, beyond the sentence of the reader's best span
LIKELY_SHARE = 0.04


@dataclass(eq=False)
class Reading:
    hit: Hit
    rank: int  # by retrieval
    sentences: Sentences
    scores: SpanScores
    second_look: SpanScores | None = None  # without the sentence `passed_over`
    passed_over: int = -1
    relevance: float | None = None  # None when the cross-encoder was not needed
    evidence: dict[int, Evidence] = field(default_factory=dict)  # by sentence

    @property
    def top_margin(self) -> float:
        return max(self.scores.top_margin, (self.second_look or self.scores).top_margin)

    @property
    def leading(self) -> Evidence | None:
        """The sentence of the reader's best span."""
        return self.evidence.get(self.sentences.at(self.scores.best[0][0][0])) if self.scores.best else None


class Inquiry:
    def __init__(self, text: str, hits: Sequence[Hit], lists: WordLists, parser: ParserName = None) -> None:
        self.text, self.hits, self.lists, self.parser = text, hits, lists, parser
        self.asked = frozenset(terms(with_synonyms(text, lists)))
        self.sentences = [Sentences(hit.passage) for hit in hits]
        self.readings: list[Reading] = []

    @cached_property
    def question(self) -> Question:
        return analyze_question(annotate([self.text], self.parser)[0], self.lists)

    def add(self, rank: int, scores: SpanScores) -> Reading:
        self.readings.append(Reading(self.hits[rank], rank, self.sentences[rank], scores))
        return self.readings[-1]

    def analyse(self, wanted: Sequence[tuple[Reading, int]]) -> None:
        """Make evidence of some sentences, each given by its reading and number."""
        new = [(reading, number) for reading, number in wanted if number not in reading.evidence]
        prepare(self.text, [(reading.sentences, number) for reading, number in new], self.parser)
        for reading, number in new:
            reading.evidence[number] = Evidence(self.question, reading.sentences, number, self.lists, self.parser)

    def worth_analysing(self, reading: Reading) -> list[tuple[Reading, int]]:
        """The sentences of the reader's likely spans, and those that share as many words with the question."""
        sentences, best = reading.sentences, reading.scores.best
        if not best:
            return []
        likely = list(
            dict.fromkeys(sentences.at(span[0]) for span, share in best if share >= min(LIKELY_SHARE, best[0][1]))
        )
        covers: list[int] = []
        for number, own in enumerate(sentences.terms):
            short = number and len(sentences.text(number)) <= SHORT_CHARS
            covers.append(max(len(self.asked & own), covers[-1] if short else 0))
        small = len(reading.hit.passage.text) <= ANALYSED_CHARS * 2 / 3
        least = 0 if small else max(covers[likely[0]], len(self.asked) / 2, 1)
        others = sorted((n for n, cover in enumerate(covers) if cover >= least), key=lambda n: -covers[n])
        chosen, chars = likely[:1], 0
        for number in dict.fromkeys([*likely[1:2], *others]):
            if number not in chosen and (chars := chars + len(sentences.text(number))) <= ANALYSED_CHARS:
                chosen.append(number)
        return [(reading, number) for number in chosen]
