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
MARGIN_RANGE = 7.0  # a span this far below the reader's best seldom wins, and is not worth a parse


def inquire(reader: Reader, question: str, hits: Sequence[Hit], lists: WordLists) -> Inquiry:
    inquiry = Inquiry(question, hits, lists)
    wordings = [in_words_of(question, hit.passage.text, lists) for hit in hits]
    first = inquiry.add(0, reader.read(wordings[0], hits[0].passage))
    if first.scores.top_margin > 0 or len(hits) == 1:
        inquiry.analyse(inquiry.worth_analysing(first))
    if not _settled(inquiry, first):
        _read_further(reader, inquiry, wordings)
    best = max(inquiry.readings, key=lambda reading: reading.scores.top_margin)
    if best.leading and _is_suspect(best.leading) and len(best.sentences.spans) > 1:
        best.second_look = reader.read(wordings[best.rank], best.hit.passage, [best.leading.span])
        if best.second_look.top_margin > -MARGIN_RANGE / 2:
            inquiry.analyse([(best, best.sentences.at(best.second_look.best[0][0][0]))])
    return inquiry


def _settled(inquiry: Inquiry, first: Reading) -> bool:
    hits, evidence = inquiry.hits, first.leading
    if len(hits) == 1:
        return True
    if evidence is None or evidence.open_proof.contradictions or _rivals(inquiry, evidence):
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
    floor = max(reading.scores.top_margin for reading in inquiry.readings) - MARGIN_RANGE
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
