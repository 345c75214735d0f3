"""Candidate answers that the relations propose: whatever fills the role that the question asks for."""

from collections.abc import Iterator, Sequence

from qa.evidence import Evidence
from relations.logic.clauses import NOMINAL, SUBJECTS, is_verb
from relations.logic.edges import ROLE_RELATIONS
from relations.sentences import Span
from relations.syntax import Token

_OPEN_KINDS = ("time", "place", "manner", "reason")  # their answers keep their prepositions
_LEFT_OUT = ("appos", "conj", "cc", "relcl", "punct", "dep")
_MOST_FILLERS = 3


def fillers(evidence: Evidence) -> Iterator[tuple[Span, str]]:
    """Spans of the passage, each with the part of relqa that proposes it: proof, role or manner."""
    for source, phrases in (("proof", _by_proof), ("role", _by_role), ("manner", _by_manner)):
        for words in phrases(evidence):
            trimmed = _trim(words, keep_preposition=evidence.question.kind in _OPEN_KINDS)
            if any(word.pos != "PUNCT" for word in trimmed) and (span := evidence.locate(trimmed)):
                yield span, source


def _by_proof(evidence: Evidence) -> Iterator[Sequence[Token]]:
    """The phrases that stand for a value of the gap under which the question's relation to it holds."""
    question, proof, parse = evidence.question, evidence.open_proof, evidence.parse
    if question.is_relative or proof.contradictions:  # the answer may be whoever is left
        for word in parse.tokens[evidence.first_word :]:
            if word.pos in NOMINAL[:2] and (word.dep in SUBJECTS or (word.pos == "PROPN" and word.dep != "compound")):
                yield parse.phrase(word, _LEFT_OUT)
    if question.gap is None or question.gap not in proof.bindings or proof.score < 0.3:
        return
    values = [proof.bindings[question.gap]]
    if question.role:
        governor, links = proof.bindings.get(question.role.args[0]), evidence.form.links.items()
        values += [b for (a, b), facts in links if a == governor and any(f.name == question.role.name for f in facts)]
    asked = {
        s.premise.start_char for s in proof.matched if s.premise and s.goal.kind != "SR" and s.reason == "identity"
    }
    for value in list(dict.fromkeys(values))[:_MOST_FILLERS]:
        for word in parse.tokens:
            inner = word.dep in ("compound", "punct", "det", "case") and word.index != value
            if value not in evidence.form.referents[word.index] or inner or word.tag in ("WDT", "WP", "WP$"):
                continue
            if question.kind == "event" and is_verb(word):
                yield parse.phrase(word, (*SUBJECTS, *_LEFT_OUT, "advcl", "mark", "aux"))
                yield [w for w in parse.phrase(word, (*SUBJECTS, "mark")) if w.start_char >= word.start_char]
            elif word.lemma != "be" and not (word.start_char in asked and not parse.children(word, "amod", "compound")):
                yield parse.phrase(word, _LEFT_OUT)
                if word.pos in NOMINAL:
                    yield parse.phrase(word, ("relcl", "appos"))
                    yield [word, *(parse.children(word, "compound") if word.pos == "PROPN" else ())]


def _by_role(evidence: Evidence) -> Iterator[Sequence[Token]]:
    question, predicate = evidence.question, evidence.predicate
    if question.role is None or predicate is None:
        return
    is_open = question.kind in _OPEN_KINDS or bool(question.preposition)
    for label, start, end in evidence.arguments:
        relation = ROLE_RELATIONS.get(label)
        if relation == question.role.name or (
            relation and (is_open or label.startswith("ARG")) and (label != "ARG0" or not is_open)
        ):
            yield evidence.own_words(start, end)
    for child in evidence.parse.children(predicate, "obl", "advcl", "advmod", "npadvmod", "xcomp") if is_open else ():
        yield evidence.parse.phrase(child)
    if is_open:  # a time, place or reason often hangs from the clause above
        for above in list(evidence.parse.ancestors(predicate))[:2]:
            for child in evidence.parse.children(above, "obl", "advcl", "npadvmod"):
                if predicate not in (words := evidence.parse.phrase(child)):
                    yield words


def _by_manner(evidence: Evidence) -> Iterator[Sequence[Token]]:
    if evidence.question.kind == "manner":
        yield from (words for words, _ in evidence.manners)


def _trim(words: Sequence[Token], *, keep_preposition: bool) -> Sequence[Token]:
    start, end = 0, len(words)
    edge = ("punct", "cc") if keep_preposition else ("punct", "cc", "case", "mark")
    while start < end and (words[start].dep in edge or words[start].pos == "PUNCT"):
        start += 1
    while start < end and (words[end - 1].tag == "POS" or (words[end - 1].dep in edge and words[end - 1].text != ")")):
        end -= 1
    return words[start:end]
