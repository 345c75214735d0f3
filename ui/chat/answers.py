"""A result as the page shows it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from indexing.terms import terms
from qa import Answer, Passage, Result
from relations.sentences import split_sentences
from ui.chat.library import Names
from ui.chat.markup import Html, folded, joined, marked, quoted, series, tag
from ui.chat.notices import counted
from ui.chat.pictures import page_picture
from ui.chat.reasons import reasons
from ui.display import DECLINED, place

_CONFIDENCE = (
    (0.8, "high", "Very confident"),
    (0.55, "medium", "Fairly confident"),
    (0.0, "low", "Unsure: check the source"),
)
_CLOSEST = 3  # passages offered with a decline
_LONG_CHARS = 80  # an answer that is too long for a headline's type
_WORD = re.compile(r"\w+")


def reply(asked: str, result: Result, names: Names, *, limited: int = 0) -> Html:
    """`limited` is the number of documents to which the question was confined, if it was."""
    notes = []
    if _WORD.findall(asked.casefold()) != _WORD.findall(result.question.casefold()):
        notes.append(tag("p.understood", "Understood as: ", tag("b", result.question)))
    if limited:
        notes.append(tag("p.understood", f"Looked only in the {counted(limited, 'document')} that you chose."))
    return tag("div.reply", *notes, _answered(result, names) if result.answers else _declined(result, names))


def _answered(result: Result, names: Names) -> Html:
    groups: dict[tuple[Passage, bool | None], list[Answer]] = defaultdict(list)
    for answer in result.answers:
        groups[answer.passage, answer.verdict].append(answer)
    parts = [_card(answers, names) for answers in groups.values()]
    if len(parts) > 1:
        several = len({answer.source for answer in result.answers}) > 1
        wording = "Your documents give different answers." if several else "This document gives more than one answer."
        parts.insert(0, tag("p.differ", wording))
    if others := [candidate for candidate in result.candidates if candidate not in result.answers]:
        listed = (_candidate(other, names) for other in others)
        parts.append(folded(f"Other candidates ({len(others)})", *listed))
    return joined(parts)


def _card(answers: Sequence[Answer], names: Names) -> Html:
    """Answers from one passage: a single one, or the items of a list."""
    best = answers[0]
    if best.verdict is not None:
        headline = tag("p.headline", "Yes" if best.verdict else "No")
    elif len(answers) > 1:
        headline = tag("ul.headline.long", *(tag("li", a.text) for a in sorted(answers, key=lambda a: a.start_char)))
    else:
        headline = tag("p.headline.long" if len(best.text) > _LONG_CHARS else "p.headline", best.text)
    level, wording = next((level, wording) for least, level, wording in _CONFIDENCE if best.confidence >= least)
    return tag(
        "div.card",
        headline,
        _excerpt(answers),
        tag("p.meta", _source(best, names), tag(f"span.confidence.{level}", f"{wording} ({best.confidence:.0%})")),
        _picture(best),
        folded("Why this answer", reasons(best)),
    )


def _candidate(answer: Answer, names: Names) -> Html:
    meta = tag("p.meta", _source(answer, names), tag("span", f"Confidence {answer.confidence:.0%}"))
    return tag("div.candidate", _excerpt([answer], neighbours=False), meta)


def _source(answer: Answer, names: Names) -> Html:
    return tag("span.source", place(answer, names.get(answer.source or "") or PurePath(answer.source or "").name))


def _excerpt(answers: Sequence[Answer], *, neighbours: bool = True, highlight: bool = True) -> Html:
    text = answers[0].passage.text
    start, end = min(a.sentence_start_char for a in answers), max(a.sentence_end_char for a in answers)
    sentences = split_sentences(text) if neighbours else []
    first = max((begin for begin, stop in sentences if stop <= start), default=start)
    last = min((stop for begin, stop in sentences if begin >= end), default=end)
    marks = [(a.start_char, a.end_char, tag("mark", a.text)) for a in answers if highlight]
    own = marked(text, marks, start, end)
    before, after = (tag("span.neighbour", part.replace("\n\n", "\n")) for part in (text[first:start], text[end:last]))
    return tag("blockquote", before, own, after)


def _picture(answer: Answer) -> str:
    """A strip of the page around the answer, which a click opens to the whole page."""
    if not (picture := page_picture(answer)):
        return ""
    image = tag(
        "img",
        src=picture.url,
        alt=f"Page {answer.page}, with the answer marked",
        style=f"object-position: 50% {picture.depth:.0%}",
    )
    return tag("details.page", tag("summary", image, tag("span", f"Whole of page {answer.page}")))


def _declined(result: Result, names: Names) -> Html:
    by_passage = {candidate.passage: candidate for candidate in reversed(result.candidates)}
    closest = [candidate for candidate in result.candidates if by_passage[candidate.passage] is candidate][:_CLOSEST]
    passages = (tag("div.candidate", _excerpt([c], highlight=False), tag("p.meta", _source(c, names))) for c in closest)
    return tag(
        "div.card.declined",
        tag("p.headline", DECLINED),
        tag("p", _what_is_missing(result.question, closest)),
        folded(f"Closest passages ({len(closest)})", *passages) if closest else "",
    )


def _what_is_missing(question: str, closest: Sequence[Answer]) -> str:
    if closest and (clashes := closest[0].proof.contradictions):
        proof, step = closest[0].proof, clashes[0]
        if step.premise and step.reason.startswith("another"):
            theirs = proof.premise.text[step.premise.start_char : step.premise.end_char]
            ours = proof.goal.text[step.goal.start_char : step.goal.end_char]
            return f"The closest passage has {quoted(theirs)} where you asked about {quoted(ours)}."
        return "The closest passage says something different from what the question assumes."
    found = {term for answer in closest[:1] for term in terms(f"{answer.passage.context} {answer.passage.text}")}
    for answer in closest[:1]:
        proved = (step.goal for step in answer.proof.matched if step.goal.kind != "SR")
        found.update(term for p in proved for term in terms(answer.proof.goal.text[p.start_char : p.end_char]))
    asked = re.sub(r"(?i)\bhow (?:many|much|long|often)\b|\b(?:can|could|must|should|would)\b", "", question)
    missing = [quoted(word) for word in dict.fromkeys(_WORD.findall(asked)) if not found.issuperset(terms(word))]
    if not missing:
        return "Some passages come close, but none clearly gives the answer." if closest else "Try other words."
    return f"{'The closest passage says nothing' if closest else 'Nothing was found'} about {series(missing, 'or')}."
