"""All of relqa's reading and reranking in one Haystack component."""

from collections import defaultdict
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from haystack import Document, ExtractedAnswer, component

from indexing.memory import memory_search
from indexing.records import Hit
from qa import pipeline
from qa.haystack.records import Origins, cut_documents, evidence, extracted, ranked
from qa.retrieval import DEPTH, Search, retrieve
from relations.lexicon.lists import NO_LISTS

_UNUSED = frozenset(
    "device token max_seq_length stride max_batch_size answers_per_seq calibration_factor overlap_threshold "
    "model_kwargs".split()
)


@component
class RelqaExtractiveReader:
    """Takes the place of `TransformersExtractiveReader`, with the same inputs and outputs.

    That reader's settings for devices, windows, batches, calibration and overlap are accepted, and have no effect.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        top_k: int = 20,
        score_threshold: float | None = None,
        no_answer: bool = True,
        **kwargs: Any,
    ) -> None:
        if unknown := kwargs.keys() - _UNUSED:
            raise TypeError(f"RelqaExtractiveReader has no setting {min(unknown)!r}: check its spelling.")
        self.model = str(model) if model else None
        self.top_k, self.score_threshold, self.no_answer = pipeline.checked_top_k(top_k), score_threshold, no_answer
        self._warm = False

    def warm_up(self) -> None:
        if not self._warm:
            pipeline.warm_up(self.model)
            self._warm = True

    @component.output_types(answers=list[ExtractedAnswer])
    def run(
        self,
        query: str,
        documents: list[Document],
        top_k: int | None = None,
        score_threshold: float | None = None,
        max_seq_length: int | None = None,
        stride: int | None = None,
        max_batch_size: int | None = None,
        answers_per_seq: int | None = None,
        no_answer: bool | None = None,
        overlap_threshold: float | None = None,
    ) -> dict[str, list[ExtractedAnswer]]:
        """Answers by falling score, each with its proof in `meta`. The one without text is first if relqa declines."""
        if not documents:
            return {"answers": []}
        top_k, origins = top_k or self.top_k, cut_documents(documents)
        search = memory_search(list(origins))
        question, hits = retrieve(search, query, NO_LISTS)
        if all(document.score is not None for document in documents):
            hits = _as_retrieved(question, search, origins)
        result = pipeline.conclude(question, hits, top_k, reader=self.model)
        answers = []
        for found in result.candidates:
            document, shift = origins[found.passage]
            answer = extracted(query, document, (found.start_char + shift, found.end_char + shift), found.confidence)
            accepted = any(found is own for own in result.answers)
            answers.append(replace(answer, meta=answer.meta | evidence(found, accepted=accepted)))
        return {
            "answers": ranked(
                query,
                answers,
                declines=not result.answer,
                top_k=top_k,
                no_answer=self.no_answer if no_answer is None else no_answer,
                score_threshold=self.score_threshold if score_threshold is None else score_threshold,
            )
        }


def _as_retrieved(question: str, search: Search, origins: Origins) -> list[Hit]:
    """The pieces in the retriever's order and with its scores, since it has seen the whole collection.

    A long document's best piece by BM25 has the document's score, and its other pieces their share of that.
    """
    documents = {id(document): document for document, _ in origins.values()}
    given = [document.score or 0.0 for document in documents.values()]
    # relqa compares scores by their ratio, which means nothing for logits. They then count as equal.
    scores = accumulate(given, min) if min(given, default=0) >= 0 else [1.0] * len(given)
    pieces = defaultdict(list)
    for hit in search(question, len(origins)):
        pieces[id(origins[hit.passage][0])].append(hit)
    firsts, others = [], []
    for key, score in zip(documents, scores, strict=True):
        best, *rest = pieces[key]
        firsts.append(Hit(best.passage, score))
        others += [Hit(hit.passage, score * hit.score / (best.score or 1)) for hit in rest]
    others = sorted(others, key=lambda hit: -hit.score)[: max(DEPTH - len(firsts), 2)]
    return sorted([*firsts, *others], key=lambda hit: -hit.score)
