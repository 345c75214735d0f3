"""Chooses what to read: one passage if that settles the question, and more only when there is doubt."""

from collections.abc import Sequence
from dataclasses import replace

from indexing.records import Hit, Passage
from indexing.terms import terms
from qa.evidence import Evidence
from qa.inquiry import Inquiry, Reading
from qa.reader import Reader
from qa.retrieval import in_words_of
from qa.wording import as_full_question
from relations.lexicon.lists import WordLists
from relations.parsers import ParserName

FAR_SCORE = 0.6  # a passage with less than this share of the best BM25 score hardly ever has the answer
CLOSE_SCORE = 0.9  # a runner-up with this share of the best BM25 score leaves doubt
STRONG_PROOF = 0.8  # but not if this much of the question is proved
READ_IN_DOUBT = 2
MOST_RIVALS = 2
GIST_CHARS = 200
RELEVANCE_RANGE = 5.0  # a passage this far below the cross-encoder's best is not read
SURE_MARGIN = 2.0
LOOKALIKE = 0.15  # the share of the question's terms in a sentence, times the share of the sentence that they make up
MARGIN_RANGE = 7.0  # a span this far below the reader's best seldom wins, and is not worth a parse


def inquire(reader: Reader, question: str, hits: Sequence[Hit], lists: WordLists, parser: ParserName) -> Inquiry:
    inquiry = Inquiry(question, hits, lists, parser)
    wordings = [in_words_of(as_full_question(question), hit.passage.text, lists) for hit in hits]
    first = inquiry.add(0, reader.read(wordings[0], hits[0].passage))
    inquiry.analyse(inquiry.worth_analysing(first))
    _look_again(reader, inquiry, first, wordings[0])
    rivals = _rivals(inquiry, first.leading) if first.leading else []
    if rivals or not _settled(inquiry, first):
        _read_further(reader, inquiry, wordings, rivals)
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
        number, worth_it = leading.number, bool(leading.open_proof.contradictions)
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
    if evidence is None:
        return False
    runner_up = hits[1].score / hits[0].score if hits[0].score else 1
    if runner_up < FAR_SCORE and hits[1].score:
        return True
    if first.second_look and first.second_look.top_margin > SURE_MARGIN:
        return runner_up < CLOSE_SCORE
    if first.top_margin < 0 or evidence.open_proof.contradictions:
        return False
    return runner_up < CLOSE_SCORE or evidence.open_proof.score >= STRONG_PROOF


def _rivals(inquiry: Inquiry, evidence: Evidence) -> list[int]:
    """Passages of other documents with a sentence that has as much of the question as the evidence: it may disagree."""
    own = evidence.sentences
    found = inquiry.asked & (own.terms[evidence.number] | own.topic_terms)
    return [
        rank
        for rank, other in enumerate(inquiry.sentences)
        if other is not own
        and (other.passage.source != own.passage.source or own.passage.source is None)
        and len(found) >= 0.65 * len(inquiry.asked)
        and inquiry.hits[rank].score >= inquiry.hits[0].score / 3
        and any(found <= sentence | other.topic_terms for sentence in other.terms)
    ][:MOST_RIVALS]


def _read_further(reader: Reader, inquiry: Inquiry, wordings: Sequence[str], rivals: Sequence[int]) -> None:
    """Read the passages that the cross-encoder puts above the first, and any that may disagree with it."""
    hits = inquiry.hits
    near = (r for r, hit in enumerate(hits) if hit.score >= FAR_SCORE * hits[0].score or not hit.score or r in rivals)
    relevance = {rank: reader.relevance(wordings[rank], _gist(inquiry, rank)) for rank in near}
    ranks = sorted(relevance, key=lambda rank: -relevance[rank])
    better = ranks[: min(ranks.index(0), READ_IN_DOUBT)]
    for rank in ranks:
        if rank in rivals or (rank in better and relevance[rank] > relevance[ranks[0]] - RELEVANCE_RANGE):
            inquiry.add(rank, reader.read(wordings[rank], hits[rank].passage))
    floor = min(max(reading.top_margin for reading in inquiry.readings) - MARGIN_RANGE, 0)
    wanted = []
    for reading in inquiry.readings:
        reading.relevance = relevance[reading.rank]
        if reading.scores.top_margin >= floor or reading.rank in (ranks[0], *rivals):
            wanted += inquiry.worth_analysing(reading)
    inquiry.analyse(wanted)


def _gist(inquiry: Inquiry, rank: int) -> Passage:
    """The sentences of a passage that have most of the question. They judge it as well as the whole, and far faster."""
    sentences = inquiry.sentences[rank]
    asked = inquiry.asked - sentences.topic_terms or inquiry.asked
    chosen, chars = [], 0
    for number in sorted(range(len(sentences.spans)), key=lambda number: -len(asked & sentences.terms[number])):
        if chars < GIST_CHARS:
            chosen.append(number)
            chars += len(sentences.text(number))
    return replace(sentences.passage, text=" ".join(map(sentences.text, sorted(chosen)))[: GIST_CHARS + 150])


def _is_suspect(evidence: Evidence) -> bool:
    """Whether the sentence has something else where the question has a word that the passage does use elsewhere."""
    for step in evidence.open_proof.dropped:
        elsewhere = step.goal.kind != "SR" and evidence.sentences.all_terms.issuperset(terms(step.goal.name))
        if step.status == "contradicted" or (step.goal.kind != "SR" and step.premise) or (step.goal.sort and elsewhere):
            return True
    return False
