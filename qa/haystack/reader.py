"""relqa's int8 reader alone, as a Haystack component."""

from math import prod
from pathlib import Path

import numpy as np
from haystack import Document, ExtractedAnswer, component

from qa.haystack.records import cut_documents, extracted, ranked
from qa.pipeline import checked_top_k, shared_reader
from qa.ranker.model import sigmoid
from qa.wording import tidy_question


@component
class RelqaReader:
    """Proposes spans from every document, with no proofs. Overlapping spans stay, for a reranker to choose among."""

    def __init__(self, model: str | Path | None = None, top_k: int = 20, no_answer: bool = True) -> None:
        self.model, self.top_k, self.no_answer = str(model) if model else None, checked_top_k(top_k), no_answer

    def warm_up(self) -> None:
        shared_reader(self.model).warm_up()

    @component.output_types(answers=list[ExtractedAnswer])
    def run(
        self, query: str, documents: list[Document], top_k: int | None = None, no_answer: bool | None = None
    ) -> dict[str, list[ExtractedAnswer]]:
        """A score is the probability that the span's passage holds an answer, and that this span is the one."""
        if not documents:
            return {"answers": []}
        question, answers, chances = tidy_question(query), [], []
        for piece, (document, shift) in cut_documents(documents).items():
            scores = shared_reader(self.model).read(question, piece)
            chances.append(float(sigmoid(np.array(scores.top_margin))))
            for (start, end), share in scores.best:
                answers.append(extracted(query, document, (start + shift, end + shift), share * chances[-1]))
        declines = prod(1 - chance for chance in chances) > 0.5
        top_k, no_answer = top_k or self.top_k, self.no_answer if no_answer is None else no_answer
        return {"answers": ranked(query, answers, declines=declines, top_k=top_k, no_answer=no_answer)}
