"""Candidate answers, each put in the question's gap and proved from its sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from qa.evidence import Evidence
from qa.fillers import fillers
from qa.inquiry import Inquiry, Reading
from qa.results import Answer
from qa.scoring import normalize
from relations.logic.proof import Proof
from relations.logic.reference import PRONOUNS
from relations.sentences import Span

READER_SPANS = 6  # of each passage
_CHOICE = re.compile(r"\b(?:or|of .* and|between|among)\b")


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    reading: Reading
    span: Span
    sources: frozenset[str]  # what proposed it: reader, second look, proof, role, manner
    evidence: Evidence
    proof: Proof

    @property
    def text(self) -> str:
        return self.reading.hit.passage.text[slice(*self.span)]

    def answer(self, confidence: float) -> Answer:
        """The answer, with all the sentences that hold it or prove it."""
        sentences = self.reading.sentences
        held = (sentences.spans[sentences.at(char)] for char in (self.span[0], self.span[1] - 1))
        span = _tidied(sentences.passage.text, *self.span)
        starts, ends = zip(span, self.evidence.span, *held, strict=True)
        return Answer(self.reading.hit.passage, *span, min(starts), max(ends), confidence, self.proof)


def propose(inquiry: Inquiry, most: int = READER_SPANS) -> list[Candidate]:
    """The reader's best spans, at `most` so many a passage, and those that the relations propose."""
    candidates = [candidate for reading in inquiry.readings for candidate in _from_passage(reading, most)]
    candidates = [candidate for candidate in candidates if not _gives_way(candidate, candidates)]
    if _CHOICE.search(inquiry.text):
        return candidates
    asked = set(normalize(inquiry.text))  # the question's own words answer it only if it offers a choice
    return [candidate for candidate in candidates if not asked.issuperset(normalize(candidate.text))]


def _gives_way(candidate: Candidate, candidates: Sequence[Candidate]) -> bool:
    """Whether it is a "he" or "she" whose name is a candidate too."""
    if PRONOUNS.get(candidate.text.lower()) not in ("he", "she"):
        return False
    return any(
        other.proof is candidate.proof and other.text.lower() not in PRONOUNS and other.text.istitle()
        for other in candidates
    )


def _tidied(text: str, start: int, end: int) -> Span:
    """The span without the sentence's own punctuation, and with no bracket or quote left half open."""
    start = end - len(text[start:end].lstrip(",;:- \n")) if not text[start + 1 : start + 2].isdigit() else start
    abbreviated = "." in text[start : end - 1].rpartition(" ")[2] and text[end - 2].isalpha()
    end = start + len(text[start:end].rstrip(",;: \n" if abbreviated else ".,;: \n"))
    for opening, closing in ("()", "[]", "“”", '""'):
        inner = text[start:end]
        unclosed = inner.count(opening) % 2 if opening == closing else inner.count(opening) - inner.count(closing)
        if unclosed and inner.startswith(opening):
            start += 1
        elif unclosed > 0 and text[end : end + 1] == closing:
            end += 1
        elif unclosed and inner.endswith((opening, closing)):
            end -= 1
    return start, end


def _from_passage(reading: Reading, most: int) -> list[Candidate]:
    proposed = [(span, "reader") for span, _ in reading.scores.best[:most]]
    if reading.second_look:
        proposed += [(span, "second look") for span, _ in reading.second_look.best[: most // 2]]
    proposed += [found for evidence in reading.evidence.values() for found in fillers(evidence)]
    sources: dict[Span, set[str]] = {}
    for span, source in proposed:
        sources.setdefault(span, set()).add(source)
    candidates = []
    for span, found in sources.items():
        if not any(map(str.isalnum, reading.hit.passage.text[slice(*span)])):
            continue
        own = reading.sentences.at(span[0])
        # A name may be proved by the next sentence, where a pronoun stands for it.
        proofs = [(e, e.prove(span)) for e in reading.evidence.values() if e.number == own or _refers_to(e, span)]
        if proofs:
            best = max(
                proofs,
                key=lambda pair: pair[1].score + 0.3 * bool(pair[1].contradictions) + 0.01 * (pair[0].number == own),
            )
            candidates.append(Candidate(reading, span, frozenset(found), *best))
    return candidates


def _refers_to(evidence: Evidence, span: Span) -> bool:
    referents = evidence.form.referents
    named = {variable for word in evidence.words(span) for variable in referents[word.index]}
    return any(not named.isdisjoint(variables) for variables in referents[evidence.first_word :]) if named else False
