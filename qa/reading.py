"""What relqa reads and analyses for one question: one passage if that settles it, and more only when there is doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from indexing.records import Hit
from indexing.terms import terms
from qa.evidence import SHORT_CHARS, Evidence, Sentences, prepare
from qa.question import Question, analyze_question
from qa.reader import Reader, SpanScores
from qa.retrieval import in_words_of, with_synonyms
from relations.lexicon.lists import WordLists

CLOSE_SCORE = 0.9  # a runner-up with this share of the best BM25 score leaves doubt
READ_IN_DOUBT = 2
MARGIN_RANGE = 7.0  # a span this far below the reader's best seldom wins, and is not worth a parse
ANALYSED_CHARS = 450  # of a passage, beyond the sentence of the reader's best span
STRONG_PROOF = 0.8


@dataclass(eq=False)
class Reading:
    hit: Hit
    rank: int  # by retrieval
    sentences: Sentences
    scores: SpanScores
    second_look: SpanScores | None = None  # without a sentence that the proof speaks against
    relevance: float | None = None  # None when the cross-encoder was not needed
    evidence: dict[int, Evidence] = field(default_factory=dict)  # by sentence

    @property
    def leading(self) -> Evidence | None:
        """The sentence of the reader's best span."""
        return self.evidence.get(self.sentences.at(self.scores.best[0][0][0])) if self.scores.best else None


class Inquiry:
    def __init__(self, reader: Reader, text: str, hits: Sequence[Hit], lists: WordLists) -> None:
        self._reader, self._text, self._lists, self.hits = reader, text, lists, hits
        self._asked = frozenset(terms(with_synonyms(text, lists)))
        self._sentences = [Sentences(hit.passage) for hit in hits]
        self.readings = [self._read(0)]
        first = self.readings[0]
        chosen = self._worth_analysing(first, first.scores) if first.scores.top_margin > 0 or len(hits) == 1 else []
        self.question: Question = analyze_question(prepare(text, [(first.sentences, n) for n in chosen]), lists)
        self._analyse([(first, number) for number in chosen])
        if not self._settled(first):
            self._read_further()
        best = max(self.readings, key=lambda reading: reading.scores.top_margin)
        if best.leading and is_suspect(best.leading) and len(best.sentences.spans) > 1:
            best.second_look = reader.read(self._wording(best.hit), best.hit.passage, [best.leading.span])
            if best.second_look.top_margin > -MARGIN_RANGE / 2:
                self._analyse([(best, best.sentences.at(best.second_look.best[0][0][0]))])

    def _wording(self, hit: Hit) -> str:
        return in_words_of(self._text, hit.passage.text, self._lists)

    def _read(self, rank: int) -> Reading:
        hit = self.hits[rank]
        return Reading(hit, rank, self._sentences[rank], self._reader.read(self._wording(hit), hit.passage))

    def _settled(self, first: Reading) -> bool:
        if len(self.hits) == 1:
            return True
        if first.leading is None or first.leading.open_proof.contradictions:
            return False
        if self._rivals(first.leading):
            return False
        return self.hits[1].score < CLOSE_SCORE * self.hits[0].score or first.leading.open_proof.score >= STRONG_PROOF

    def _rivals(self, evidence: Evidence) -> list[int]:
        """Other passages with a sentence that has every term of the question that the evidence has: it may disagree."""
        found = self._asked & (evidence.sentences.terms[evidence.number] | evidence.sentences.topic_terms)
        return [
            rank
            for rank, other in enumerate(self._sentences)
            if other is not evidence.sentences
            and self.hits[rank].score >= self.hits[0].score / 2
            and any(found <= own | other.topic_terms for own in other.terms)
        ]

    def _read_further(self) -> None:
        first = self.readings[0]
        relevance = [self._reader.relevance(self._wording(hit), hit.passage) for hit in self.hits]
        ranks = sorted(range(len(self.hits)), key=lambda rank: -relevance[rank])
        chosen = {*ranks[:READ_IN_DOUBT], *(self._rivals(first.leading) if first.leading else ())}
        near = (rank for rank in ranks if rank and rank in chosen and relevance[rank] > relevance[ranks[0]] - 5)
        self.readings += map(self._read, near)
        floor = max(reading.scores.top_margin for reading in self.readings) - MARGIN_RANGE
        wanted = []
        for reading in self.readings:
            reading.relevance = relevance[reading.rank]
            if reading.scores.top_margin >= min(floor, 0) or reading.rank == ranks[0]:
                wanted += [(reading, number) for number in self._worth_analysing(reading, reading.scores)]
        self._analyse(wanted)

    def _worth_analysing(self, reading: Reading, scores: SpanScores) -> list[int]:
        """The sentences of the reader's likely spans, and those that share as many words with the question."""
        sentences = reading.sentences
        likely = list(
            dict.fromkeys(
                sentences.at(span[0]) for span, share in scores.best[:6] if share >= 0.04 or span == scores.best[0][0]
            )
        )
        if not likely:
            return []
        covers: list[int] = []
        for number, own in enumerate(sentences.terms):
            short = number and len(sentences.text(number)) <= SHORT_CHARS
            covers.append(max(len(self._asked & own), covers[-1] if short else 0))
        small = len(reading.hit.passage.text) <= ANALYSED_CHARS * 2 / 3
        least = 0 if small else max(covers[likely[0]], len(self._asked) / 2, 1)
        others = sorted(
            (n for n, cover in enumerate(covers) if cover >= least and n not in likely), key=lambda n: -covers[n]
        )
        chosen, chars = likely[:1], 0
        for number in [*likely[1:2], *others]:
            chars += len(sentences.text(number))
            chosen += [number] * (chars <= ANALYSED_CHARS)
        return chosen

    def _analyse(self, wanted: Sequence[tuple[Reading, int]]) -> None:
        new = [(reading, number) for reading, number in wanted if number not in reading.evidence]
        prepare(self._text, [(reading.sentences, number) for reading, number in new])
        for reading, number in new:
            reading.evidence[number] = Evidence(self.question, reading.sentences, number, self._lists)


def is_suspect(evidence: Evidence) -> bool:
    """Whether the sentence has something else where the question has a word that the passage does use elsewhere."""
    for step in evidence.open_proof.dropped:
        elsewhere = step.goal.kind != "SR" and evidence.sentences.all_terms.issuperset(terms(step.goal.name))
        if step.status == "contradicted" or (step.goal.kind != "SR" and step.premise) or (step.goal.sort and elsewhere):
            return True
    return False
