"""From ranked candidates to a result: the best answer, the other items of a list, and sources that disagree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from indexing.terms import terms
from qa.candidates import Candidate
from qa.ranker.model import Ranking
from qa.reader import overlap
from qa.results import Answer, Result
from qa.scoring import normalize

_LIST = re.compile(r"(?:^ *(?:[-*•]|\d{1,3}[.)]) .*\n?){2,}", re.MULTILINE)
_ITEM = re.compile(r"^ *(?:[-*•]|\d{1,3}[.)]) +(.*[^\s.,;])", re.MULTILINE)
_SURE_MARGIN = 3.0
_LEAST_FOR_ANOTHER = 0.28  # the confidence of an answer that stands beside the best
_LEAST_FOR_AN_ITEM = 0.05  # the ranker looks for one answer, so it rates the rest of a list low


def select(question: str, candidates: Sequence[Candidate], ranking: Ranking, top_k: int) -> Result:
    ranked: list[tuple[Candidate, Answer]] = []
    for candidate, confidence in sorted(zip(candidates, ranking.confidences, strict=True), key=lambda pair: -pair[1]):
        answer = candidate.answer(confidence)
        if not any(_repeats(answer, other) for _, other in ranked):
            ranked.append((candidate, answer))
    listed = [answer for _, answer in ranked]
    if not ranking.answers():
        return Result(question, [], listed[:top_k])
    standing = ranked[:1]
    for candidate, answer in ranked[1:]:
        if answer.confidence < (_LEAST_FOR_AN_ITEM if _is_item(candidate) else _LEAST_FOR_ANOTHER):
            continue
        if _holds_too(candidate, ranked[0][0]) and not any(_same_thing(candidate, other) for other, _ in standing):
            standing.append((candidate, answer))
    answers = [*_list_items(*ranked[0])] or [answer for _, answer in standing]
    others = [answer for answer in listed if not any(_repeats(answer, chosen) for chosen in answers)]
    return Result(question, answers, [*answers, *others][:top_k])


def select_verdicts(question: str, ranked: Sequence[Answer], top_k: int) -> Result:
    """The surest sentence for each verdict: two, if the documents disagree."""
    by_verdict = {answer.verdict: answer for answer in reversed(ranked) if answer.verdict is not None}
    return Result(question, sorted(by_verdict.values(), key=lambda answer: -answer.confidence), list(ranked[:top_k]))


def _repeats(answer: Answer, other: Answer) -> bool:
    spans = ((found.start_char, found.end_char) for found in (answer, other))
    return normalize(answer.text) == normalize(other.text) or (answer.passage == other.passage and overlap(*spans) > 0)


def _is_item(candidate: Candidate) -> bool:
    """Whether it is one of the things asked for, unlike "these languages" for "Which languages...?"."""
    question = candidate.evidence.question
    return question.wants_list and question.terms.isdisjoint(terms(candidate.text))


def _holds_too(candidate: Candidate, best: Candidate) -> bool:
    """Whether the question is proved of this candidate as fully as of the best."""
    proof, question = candidate.proof, candidate.evidence.question
    if proof.contradictions:
        return False
    if candidate.reading is not best.reading:
        scores = candidate.reading.scores
        sure = _SURE_MARGIN if not proof.complete else min(best.reading.scores.top_margin - _SURE_MARGIN, 0)
        if scores.top_margin > sure and overlap(candidate.span, scores.best[0][0]) > 0.5:
            return proof.score >= max(0.6, best.proof.score - 0.15) and {s.goal for s in proof.dropped} <= {
                s.goal for s in best.proof.dropped
            }
    fills = any(
        step.goal.kind == "SR" and question.gap in step.goal.args and step.weight >= 0.9 for step in proof.steps
    )
    several = question.wants_list or question.kind in ("person", "thing") or candidate.evidence is not best.evidence
    specific = sum(step.goal.kind != "SR" for step in proof.steps) >= 2
    alike = candidate.evidence.words(candidate.span)[-1].pos == best.evidence.words(best.span)[-1].pos
    # WordNet may not know that an item is of the kind asked for; its role in a like sentence shows it.
    needed = [step.weight for step in proof.steps if not (question.wants_list and step.goal.args == (question.gap,))]
    return fills and several and specific and alike and min(needed) >= 0.7


def _same_thing(one: Candidate, other: Candidate) -> bool:
    """ "Lopez" and "Maria Lopez", or a name and the pronoun or title that stands for it."""
    words = [set(normalize(candidate.text)) for candidate in (one, other)]
    gap = one.evidence.question.gap
    bound = gap is not None and one.proof.bindings.get(gap) == other.proof.bindings.get(gap)
    return words[0] <= words[1] or words[1] <= words[0] or (one.evidence is other.evidence and bound)


def _list_items(candidate: Candidate, answer: Answer) -> Iterator[Answer]:
    """Every item of a bulleted list, if the answer is in it and the question is about the list, not one item."""
    text, question, sentences = answer.passage.text, candidate.evidence.question, candidate.reading.sentences
    for found in _LIST.finditer(text):
        if overlap(candidate.span, found.span()):
            items = [item.span(1) for item in _ITEM.finditer(text, *found.span())]
            lead = sentences.terms[sentences.at(max(found.start() - 2, 0))] | sentences.topic_terms
            about_one = any((question.terms - lead) & sentences.terms[sentences.at(start)] for start, _ in items)
            if not about_one and (question.wants_list or question.kind in ("thing", "person", "place", "none")):
                for start, end in items:
                    yield replace(
                        answer, start_char=start, end_char=end, sentence_start_char=start, sentence_end_char=end
                    )
