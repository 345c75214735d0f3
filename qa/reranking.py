"""Ranks and proves the spans that some other reader has found."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from indexing.records import Hit, Passage
from qa.candidates import propose
from qa.inquiry import Inquiry
from qa.ranker.features import describe
from qa.ranker.model import LOGIT_FEATURES, shared_ranker
from qa.reader import SpanScores
from qa.results import Answer
from qa.wording import tidy_question
from relations.lexicon.lists import NO_LISTS, WordLists
from relations.sentences import Span

Found = tuple[Passage, Span, float]  # with the reader's score, from 0 to 1


def rerank(question: str, found: Sequence[Found], *, lists: WordLists = NO_LISTS) -> tuple[list[Answer | None], bool]:
    """An answer for each span, in the order given, and whether the best of them is worth giving.

    A span that has no letter or digit, or only repeats the question, gets None.
    """
    shares: dict[Passage, dict[Span, float]] = defaultdict(dict)
    for passage, span, score in sorted(found, key=lambda item: -item[2]):
        if passage.text[slice(*span)].strip():
            shares[passage].setdefault(span, max(score, 1e-9))
    inquiry = Inquiry(tidy_question(question), [Hit(passage, 0.0) for passage in shares], lists)
    for rank, own in enumerate(shares.values()):
        best = [(span, score / sum(own.values())) for span, score in own.items()]
        inquiry.add(rank, SpanScores(np.zeros((1, 2)), np.zeros((1, 2)), best))
    inquiry.analyse([(r, r.sentences.at(span[0])) for r in inquiry.readings for span, _ in r.scores.best])
    candidates = [candidate for candidate in propose(inquiry, most=len(found)) if "reader" in candidate.sources]
    rows = [{k: v for k, v in row.items() if not k.startswith(LOGIT_FEATURES)} for row in describe(inquiry, candidates)]
    ranking = shared_ranker().rank(rows)
    answers = {
        (c.reading.hit.passage, c.span): c.answer(confidence)
        for c, confidence in zip(candidates, ranking.confidences, strict=True)
    }
    return [answers.get((passage, span)) for passage, span, _ in found], ranking.answers()
