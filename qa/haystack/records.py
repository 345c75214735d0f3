"""Between relqa's passages and answers, and Haystack's."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import nextafter
from typing import Any

from haystack import Document, ExtractedAnswer

from indexing.records import Passage
from qa.given import cut_passages
from qa.pipeline import checked_top_k
from qa.results import Answer
from relations.errors import without_surrogates
from relations.sentences import Span

Origins = dict[Passage, tuple[Document, int]]  # for each piece, its document and its offset there


def as_document(passage: Passage, meta: dict[str, Any], score: float | None = None) -> Document:
    own: dict[str, Any] = {"file_path": passage.source, "title": passage.title, "heading": passage.heading}
    if passage.pages:
        breaks = [char for (_, before), (char, page) in pairwise(passage.pages) for _ in range(page - before)]
        own |= {"page_number": passage.page} | ({"page_breaks": breaks} if breaks else {})
    return Document(content=passage.text, meta=own | meta, score=score)


def as_passage(document: Document) -> Passage:
    source, title, heading = (str(document.meta.get(key) or "") for key in ("file_path", "title", "heading"))
    text = without_surrogates(document.content or "")
    return Passage(text, source or None, title, heading)


def cut_documents(documents: Sequence[Document]) -> Origins:
    """Pieces of a size to read, in the documents' order. A piece that is repeated belongs to its first document."""
    owners = {as_passage(document): document for document in reversed(documents)}
    return {piece: (owners[whole], shift) for piece, (whole, shift) in cut_passages(map(as_passage, documents)).items()}


def extracted(query: str, document: Document, span: Span, score: float) -> ExtractedAnswer:
    """With its page in `meta`, as Haystack's readers give it: a form feed in the text starts a page."""
    text, page, meta = document.content or "", document.meta.get("page_number"), {}
    if isinstance(page, int):
        breaks = sum(char <= span[0] for char in document.meta.get("page_breaks") or ())
        meta["answer_page_number"] = page + breaks + text.count("\f", 0, span[0])
    offset = ExtractedAnswer.Span(*span)
    return ExtractedAnswer(query, score, text[slice(*span)], document, document_offset=offset, meta=meta)


def evidence(answer: Answer, *, accepted: bool) -> dict[str, Any]:
    """What relqa adds to an answer's `meta`."""
    return {
        "accepted": accepted,
        "verdict": answer.verdict,
        "sentence": answer.sentence,
        "proof": answer.proof.to_dict(),
    }


def ranked(
    query: str,
    answers: Iterable[ExtractedAnswer],
    *,
    declines: bool,
    top_k: int,
    no_answer: bool,
    score_threshold: float | None = None,
) -> list[ExtractedAnswer]:
    """The best answers. With `no_answer` there is one more, without text, which comes first exactly if `declines`."""
    kept = sorted(answers, key=lambda answer: -answer.score)[: checked_top_k(top_k)]
    if no_answer:
        best = kept[0].score if kept else 0.0
        score = max(1 - best, nextafter(best, 1)) if declines else min(1 - best, nextafter(best, 0))
        kept = sorted([*kept, ExtractedAnswer(query, score)], key=lambda answer: -answer.score)
    return [answer for answer in kept if answer.score >= (score_threshold or 0)]
