"""BM25 over passages that are in no index."""

import math
from collections.abc import Callable, Sequence

from rank_bm25 import BM25Okapi

from indexing.records import Hit, Passage
from indexing.terms import searchable_text, terms


class _LuceneBM25(BM25Okapi):
    """Scores as the stores do. Okapi's own idf is negative for a term in most passages, as is usual among a few."""

    def _calc_idf(self, nd: dict[str, int]) -> None:
        self.idf = {term: math.log(1 + (self.corpus_size - n + 0.5) / (n + 0.5)) for term, n in nd.items()}


def memory_search(passages: Sequence[Passage]) -> Callable[[str, int], list[Hit]]:
    """A search that gives the best so many passages for a question. Those that share no term with it score 0."""
    corpus = [terms(searchable_text(passage)) for passage in passages]
    index = _LuceneBM25(corpus, k1=1.2) if any(corpus) else None

    def search(question: str, top_k: int) -> list[Hit]:
        scores = index.get_scores(sorted(index.idf.keys() & terms(question))) if index else [0] * len(corpus)
        return sorted(map(Hit, passages, map(float, scores)), key=lambda hit: -hit.score)[:top_k]

    return search
