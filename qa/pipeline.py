"""The way of a question, from retrieved passages to a result."""

from collections.abc import Iterable, Sequence

from indexing.records import Hit
from qa.candidates import Candidate, propose
from qa.ranker.features import describe
from qa.ranker.model import confidences
from qa.reader import Reader
from qa.reading import read_hits
from qa.results import Answer, Result
from qa.scoring import normalize
from relations import InputError
from relations.models.cache import load_once
from relations.models.spacy_model import english

DECLINE_BELOW = 0.1

shared_reader = load_once(Reader)


def warm_up() -> None:
    """Fetch and load every model that a question can need."""
    shared_reader().warm_up()
    english()


def weigh(reader: Reader, question: str, hits: Sequence[Hit]) -> tuple[list[Candidate], list[dict[str, float]]]:
    """The candidates and their features: everything up to the ranker."""
    analysis, candidates = propose(question, read_hits(reader, question, hits))
    return candidates, describe(analysis, candidates, hits)


def respond(question: str, hits: Sequence[Hit], top_k: int) -> Result:
    """Answer a tidied question from the passages retrieved for it."""
    if top_k < 1:
        raise InputError(f"top_k is {top_k}: ask for at least 1 candidate.")
    if not hits:
        return Result(question, [], [])
    candidates, rows = weigh(shared_reader(), question, hits)
    ranked = _distinct(
        Answer(c.reading.hit.passage, c.span.start_char, c.span.end_char, *c.sentence, confidence, c.proof)
        for c, confidence in zip(candidates, confidences(rows), strict=True)
    )[:top_k]
    return Result(question, [answer for answer in ranked[:1] if answer.confidence >= DECLINE_BELOW], ranked)


def _distinct(answers: Iterable[Answer]) -> list[Answer]:
    """Best first, without those that repeat or overlap a better one."""
    kept: list[Answer] = []
    for answer in sorted(answers, key=lambda answer: -answer.confidence):
        if not any(
            normalize(answer.text) == normalize(other.text)
            or (
                answer.passage == other.passage
                and answer.start_char < other.end_char > other.start_char < answer.end_char
            )
            for other in kept
        ):
            kept.append(answer)
    return kept
