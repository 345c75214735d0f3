"""Candidate answers, each put in the question's gap and proved from its sentence."""

from dataclasses import dataclass

from qa.evidence import Evidence
from qa.fillers import fillers
from qa.reading import Inquiry, Reading
from relations.logic.proof import Proof
from relations.sentences import Span

READER_SPANS = 6  # of each passage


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

    @property
    def sentence(self) -> Span:
        """All the sentences that hold the answer or prove it."""
        sentences = self.reading.sentences
        first, last = sentences.spans[sentences.at(self.span[0])], sentences.spans[sentences.at(self.span[1] - 1)]
        return min(first[0], self.evidence.span[0], self.span[0]), max(last[1], self.evidence.span[1], self.span[1])


def propose(inquiry: Inquiry) -> list[Candidate]:
    return [candidate for reading in inquiry.readings for candidate in _from_passage(reading)]


def _from_passage(reading: Reading) -> list[Candidate]:
    proposed = [(span, "reader") for span, _ in reading.scores.best[:READER_SPANS]]
    if reading.second_look:
        proposed += [(span, "second look") for span, _ in reading.second_look.best[: READER_SPANS // 2]]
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
