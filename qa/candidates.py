"""Candidate answers, each put in the question's gap and proved from its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from qa.question import Question, analyze_question
from qa.reader import ReaderSpan
from qa.reading import Reading
from relations.logic.proof import Proof
from relations.logic.prover import prove
from relations.logic.transform import logic_form, variable
from relations.sentences import Span, split_sentences
from relations.spacy_parser import parse_sentences
from relations.syntax import Parse

MARGIN_RANGE = 8.0  # spans this far below the reader's best never win, and are not worth a parse


@dataclass(frozen=True, slots=True)
class Candidate:
    reading: Reading
    span: ReaderSpan
    sentence: Span  # in the passage
    parse: Parse
    proof: Proof

    @property
    def text(self) -> str:
        return self.reading.hit.passage.text[self.span.start_char : self.span.end_char]


def propose(text: str, readings: Sequence[Reading]) -> tuple[Question, list[Candidate]]:
    floor = max((span.margin for reading in readings for span in reading.spans), default=0) - MARGIN_RANGE
    placed = []
    for reading in readings:
        passage = reading.hit.passage.text
        sentences = split_sentences(passage)
        for span in reading.spans:
            if span.margin >= floor:
                touched = [s for s in sentences if s[0] < span.end_char and s[1] > span.start_char]
                start, end = touched[0][0], touched[-1][1]
                placed.append((reading, span, (start, end), passage[start:end]))
    texts = list(dict.fromkeys([text, *(sentence for *_, sentence in placed)]))
    parses = dict(zip(texts, parse_sentences(texts), strict=True))
    forms = {sentence: logic_form(parse) for sentence, parse in parses.items()}
    question = analyze_question(parses[text])
    candidates = []
    for reading, span, (start, end), sentence in placed:
        parse = parses[sentence]
        fillers = {variable(parse, token) for token in parse.within(span.start_char - start, span.end_char - start)}
        proof = prove(question.form, forms[sentence], given=None if question.gap is None else {question.gap: fillers})
        candidates.append(Candidate(reading, span, (start, end), parse, proof))
    return question, candidates
