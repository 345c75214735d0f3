"""The relation reranker, for the answers of any Haystack reader."""

from dataclasses import replace

from haystack import ExtractedAnswer, component

from indexing.records import Passage
from qa.haystack.records import as_passage, evidence, ranked
from qa.pipeline import checked_top_k
from qa.reranking import Found, rerank
from relations import InputError
from relations.errors import without_surrogates


@component
class RelqaReranker:
    """Proves each answer from its sentence, and scores it again. The reader's own score moves to `meta`."""

    def __init__(self, top_k: int = 20, score_threshold: float | None = None, no_answer: bool = True) -> None:
        self.top_k, self.score_threshold, self.no_answer = checked_top_k(top_k), score_threshold, no_answer
        self._warm = False

    def warm_up(self) -> None:
        if not self._warm:
            rerank("How did Ann win?", [(Passage("Ann won by running fast."), (8, 23), 1.0)])
            self._warm = True

    @component.output_types(answers=list[ExtractedAnswer])
    def run(
        self,
        answers: list[ExtractedAnswer],
        top_k: int | None = None,
        score_threshold: float | None = None,
        no_answer: bool | None = None,
    ) -> dict[str, list[ExtractedAnswer]]:
        """The answers must share one query. One that cannot be found in its document or context scores 0."""
        if not answers:
            return {"answers": []}
        query, spans = answers[0].query, [answer for answer in answers if answer.data]
        if any(answer.query != query for answer in answers):
            raise InputError("These answers are to different questions: rerank each question's answers on their own.")
        places = [*map(_place, spans)]
        proved, accepts = rerank(query, [*filter(None, places)]) if any(places) else ([], False)
        best = max(filter(None, proved), key=lambda answer: answer.confidence, default=None)
        waiting, scored = iter(proved), []
        for given, place in zip(spans, places, strict=True):
            found = next(waiting) if place else None
            added = evidence(found, accepted=accepts and found is best) if found else {"accepted": False, "proof": None}
            meta = {**given.meta, "reader_score": given.score, **added}
            scored.append(replace(given, score=found.confidence if found else 0.0, meta=meta))
        return {
            "answers": ranked(
                query,
                scored,
                declines=not accepts,
                top_k=top_k or self.top_k,
                no_answer=self.no_answer if no_answer is None else no_answer,
                score_threshold=self.score_threshold if score_threshold is None else score_threshold,
            )
        }


def _place(answer: ExtractedAnswer) -> Found | None:
    """Where the answer stands: at its offset if the text there agrees, else where its words first appear."""
    words, places = answer.data or "", []
    if answer.document:
        places.append((as_passage(answer.document), answer.document_offset))
    if answer.context:
        places.append((Passage(without_surrogates(answer.context)), answer.context_offset))
    for passage, offset in places:
        agrees = offset and offset.start >= 0 and passage.text.startswith(words, offset.start)
        if (start := offset.start if offset and agrees else passage.text.find(words)) >= 0:
            return passage, (start, start + len(words)), answer.score
    return None
