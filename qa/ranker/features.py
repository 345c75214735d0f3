"""What the ranker knows of each candidate. A feature that does not apply is left out."""

from collections.abc import Sequence

from indexing.records import Hit
from indexing.terms import searchable_text, terms
from qa.candidates import Candidate
from qa.question import KINDS, Question

_ENTITY_KINDS = {
    "person": ("PERSON", "ORG", "NORP"),
    "time": ("DATE", "TIME"),
    "place": ("GPE", "LOC", "FAC"),
    "number": ("CARDINAL", "QUANTITY", "MONEY", "PERCENT", "DATE", "TIME"),
}


def describe(question: Question, candidates: Sequence[Candidate], hits: Sequence[Hit]) -> list[dict[str, float]]:
    rows = [_describe(question, candidate, hits) for candidate in candidates]
    for name in ("margin", "relevance", "proof", "sentence_cover", "passage_cover"):
        best = max((row[name] for row in rows if name in row), default=0)
        for row in rows:
            if name in row:
                row[f"{name}_behind"] = best - row[name]
    return rows


def _describe(question: Question, candidate: Candidate, hits: Sequence[Hit]) -> dict[str, float]:
    reading, span, proof = candidate.reading, candidate.span, candidate.proof
    asked, own = set(terms(question.parse.text)), terms(candidate.text)
    head = candidate.parse.head_of(span.start_char - candidate.sentence[0], span.end_char - candidate.sentence[0])
    row = {
        "margin": span.margin,
        "share": span.share,
        "words": len(candidate.text.split()),
        "echo": sum(term in asked for term in own) / max(len(own), 1),
        "retrieval": reading.hit.score / hits[0].score if hits[0].score else 1.0,
        "question_terms": len(asked),
        "kind": KINDS.index(question.kind),
        "sentence_cover": len(asked.intersection(terms(candidate.parse.text))) / max(len(asked), 1),
        "passage_cover": len(asked.intersection(terms(searchable_text(reading.hit.passage)))) / max(len(asked), 1),
        "proof": proof.score,
    }
    if reading.relevance is not None:
        row["relevance"] = reading.relevance
    if head and question.kind in _ENTITY_KINDS:
        row["kind_fits"] = head.entity in _ENTITY_KINDS[question.kind]
    for kind in ("N", "V", "M", "O", "SR"):
        if weights := [step.weight for step in proof.steps if step.goal.kind == kind]:
            row[f"proved_{kind}"] = sum(weights) / len(weights)
    if weights := [step.weight for step in proof.steps if step.goal.kind == "SR" and question.gap in step.goal.args]:
        row["gap_proved"] = max(weights)
    return row
