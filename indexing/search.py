"""The BM25 index on disk. It holds terms and row numbers only, so it can always be rebuilt from the database."""

from collections.abc import Iterable
from pathlib import Path

import tantivy

from indexing.terms import ANALYZER, terms

_WRITER_BYTES = 60_000_000


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("passage", fast=True)
    builder.add_integer_field("file", indexed=True)
    builder.add_text_field("text", tokenizer_name="relqa", index_option="freq")
    return builder.build()


class SearchIndex:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._schema = _schema()
        self._index = tantivy.Index(self._schema, str(folder))
        self._index.register_tokenizer("relqa", ANALYZER)
        self._index.config_reader(reload_policy="manual")

    def reload(self) -> None:
        self._index.reload()

    def count(self) -> int:
        return self._index.searcher().num_docs

    def update(self, files: Iterable[int], rows: Iterable[tuple[int, int, str]]) -> None:
        """Forget `files`, then add `rows` of (passage, file, text), in one commit."""
        writer = self._index.writer(_WRITER_BYTES, 1)
        for file in files:
            writer.delete_documents_by_term("file", file)
        for passage, file, text in rows:
            writer.add_document(tantivy.Document(passage=passage, file=file, text=text))
        writer.commit()
        writer.wait_merging_threads()
        self.reload()

    def search(self, question: str, top_k: int) -> list[tuple[int, float]]:
        """(passage, score), best first."""
        clauses = [
            (tantivy.Occur.Should, tantivy.Query.term_query(self._schema, "text", term, "freq"))
            for term in sorted(set(terms(question)))
        ]
        searcher = self._index.searcher()
        hits = searcher.search(tantivy.Query.boolean_query(clauses), top_k, count=False).hits
        passages = searcher.fast_field_values("passage", [address for _, address in hits])
        return [(int(passage or 0), score) for passage, (score, _) in zip(passages, hits, strict=True)]
