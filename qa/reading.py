"""Chooses what to read: one passage if that settles the question, and more only when there is doubt."""

from collections.abc import Sequence

from indexing.records import Hit
from indexing.terms import terms
from qa.evidence import Evidence
from qa.inquiry import Inquiry, Reading
from qa.reader import Reader
from qa.retrieval import in_words_of
from relations.lexicon.lists import WordLists

CLOSE_SCORE = 0.9  # a runner-up with this share of the best BM25 score leaves doubt
STRONG_PROOF = 0.8  # but not if this much of the question is proved
READ_IN_DOUBT = 2
RELEVANCE_RANGE = 5.0  # a passage this far below the cross-encoder's best is not read
SURE_MARGIN = 2.0
LOOKALIKE = 0.15  # the share of the question's terms in a sentence, times the share of the sentence that they make up
MARGIN_RANGE = 7.0  # a span this far below the reader's best seldom wins, and is not worth a parse


def inquire(reader: Reader, question: str, hits: Sequence[Hit], lists: WordLists) -> Inquiry:
    inquiry = Inquiry(question, hits, lists)
    wordings = [in_words_of(question, hit.passage.text, lists) for hit in hits]
    first = inquiry.add(0, reader.read(wordings[0], hits[0].passage))
    inquiry.analyse(inquiry.worth_analysing(first))
    _look_again(reader, inquiry, first, wordings[0])
    if not _settled(inquiry, first):
        _read_further(reader, inquiry, wordings)
        if (best := max(inquiry.readings, key=lambda reading: reading.top_margin)) is not first:
            _look_again(reader, inquiry, best, wordings[best.rank])
    return inquiry


def _look_again(reader: Reader, inquiry: Inquiry, reading: Reading, wording: str) -> None:
    """Read the passage without a sentence that is like the question but may be about something else.

    Such a sentence leads the reader to a wrong span, or to think that the passage has no answer.
    """
    sentences, leading = reading.sentences, reading.leading
    if leading is None or len(sentences.spans) < 2:
        return
    shared = [len(inquiry.asked & own) for own in sentences.terms]

    def likeness(number: int) -> float:
        suspect = number in reading.evidence and _is_suspect(reading.evidence[number])
        return shared[number] ** 2 / max(len(inquiry.asked) * len(sentences.terms[number]), 1) + 0.1 * suspect

    if reading.scores.top_margin > SURE_MARGIN:
        number, worth_it = leading.number, _is_suspect(leading) and likeness(leading.number) > LOOKALIKE
    else:
        number = max(range(len(shared)), key=likeness)
        worth_it = likeness(number) > LOOKALIKE and not (number == leading.number and leading.open_proof.complete)
    if worth_it:
        reading.second_look = reader.read(wording, reading.hit.passage, [sentences.spans[number]])
        reading.passed_over = number
        wanted = [number, sentences.at(reading.second_look.best[0][0][0])] if reading.second_look.best else [number]
        inquiry.analyse([(reading, n) for n in wanted[: 1 + (reading.second_look.top_margin > -MARGIN_RANGE)]])


def _settled(inquiry: Inquiry, first: Reading) -> bool:
    hits, evidence = inquiry.hits, first.leading
    if len(hits) == 1:
        return True
    if first.second_look and first.second_look.top_margin > SURE_MARGIN:
        return hits[1].score < CLOSE_SCORE * hits[0].score
    if evidence is None or first.top_margin < 0 or evidence.open_proof.contradictions or _rivals(inquiry, evidence):
        return False
    return hits[1].score < CLOSE_SCORE * hits[0].score or evidence.open_proof.score >= STRONG_PROOF


def _rivals(inquiry: Inquiry, evidence: Evidence) -> list[int]:
    """Other passages with a sentence that has every term of the question that the evidence has: it may disagree."""
    found = inquiry.asked & (evidence.sentences.terms[evidence.number] | evidence.sentences.topic_terms)
    return [
        rank
        for rank, other in enumerate(inquiry.sentences)
        if other is not evidence.sentences
        and inquiry.hits[rank].score >= inquiry.hits[0].score / 2
        and any(found <= own | other.topic_terms for own in other.terms)
    ]


def _read_further(reader: Reader, inquiry: Inquiry, wordings: Sequence[str]) -> None:
    first, hits = inquiry.readings[0], inquiry.hits
    relevance = [reader.relevance(wording, hit.passage) for wording, hit in zip(wordings, hits, strict=True)]
    ranks = sorted(range(len(hits)), key=lambda rank: -relevance[rank])
    chosen = {*ranks[:READ_IN_DOUBT], *(_rivals(inquiry, first.leading) if first.leading else ())}
    for rank in ranks:
        if rank and rank in chosen and relevance[rank] > relevance[ranks[0]] - RELEVANCE_RANGE:
            inquiry.add(rank, reader.read(wordings[rank], hits[rank].passage))
    floor = max(reading.top_margin for reading in inquiry.readings) - MARGIN_RANGE
    wanted = []
    for reading in inquiry.readings:
        reading.relevance = relevance[reading.rank]
        if reading.scores.top_margin >= min(floor, 0) or reading.rank == ranks[0]:
            wanted += inquiry.worth_analysing(reading)
    inquiry.analyse(wanted)


def _is_suspect(evidence: Evidence) -> bool:
    """Whether the sentence has something else where the question has a word that the passage does use elsewhere."""
    for step in evidence.open_proof.dropped:
        elsewhere = step.goal.kind != "SR" and evidence.sentences.all_terms.issuperset(terms(step.goal.name))
        if step.status == "contradicted" or (step.goal.kind != "SR" and step.premise) or (step.goal.sort and elsewhere):
            return True
    return False
