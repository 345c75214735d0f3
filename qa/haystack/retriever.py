"""A relqa index as a Haystack retriever."""

from pathlib import Path

from haystack import Document, component

from qa.collection import Collection
from qa.haystack.records import as_document
from qa.pipeline import checked_top_k
from qa.retrieval import DEPTH
from relations import InputError


@component
class RelqaRetriever:
    """Finds passages by BM25 in the whole `index`, or `within` some of its files and folders."""

    def __init__(self, index: str | Path, top_k: int = DEPTH, within: list[str] | None = None) -> None:
        self.index, self.top_k, self.within = str(index), checked_top_k(top_k), within
        self._docs: Collection | None = None

    def warm_up(self) -> None:
        if self._docs is None:
            if not Collection.exists(self.index):
                raise InputError(f"There is no index in {self.index}: run `relqa index PATH --index {self.index}`.")
            self._docs = Collection(self.index)

    def close(self) -> None:
        if self._docs:
            self._docs.close()
        self._docs = None

    @component.output_types(documents=list[Document])
    def run(self, query: str, top_k: int | None = None, within: list[str] | None = None) -> dict[str, list[Document]]:
        self.warm_up()
        assert self._docs
        scope = self.within if within is None else within
        hits = self._docs.retrieve(query, checked_top_k(top_k or self.top_k), scope or ())
        return {"documents": [as_document(hit.passage, {}, hit.score) for hit in hits]}
