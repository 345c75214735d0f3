"""The BM25 index. It holds terms and row numbers only, so it can always be rebuilt from the database."""

import json
import math
import os
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from indexing.records import Passage
from indexing.terms import ANALYZER, searchable_text, terms

Rows = Iterable[tuple[int, int, int, Passage]]  # each with its id, its file's id and its copy key

_WRITER_BYTES = 60_000_000
RARE = 2000  # a term in more passages than this weighs little, whether or not they are copies


class SearchIndex:
    """An index in a folder, or else in memory. Whatever is wrong with its files raises ValueError or OSError."""

    def __init__(self, folder: Path | None, *, create: bool = False) -> None:
        self.folder = folder
        self.stamp = 0  # grows with each commit
        self.deleted = 0  # passages that are never found, but still count in BM25's statistics
        self._writer: tantivy.IndexWriter | None = None
        if folder and create:
            folder.mkdir()
        elif folder:
            self._check(folder)
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("passage", fast=True)
        builder.add_integer_field("copy", fast=True)
        builder.add_integer_field("file", indexed=True)
        builder.add_text_field("text", tokenizer_name="relqa", index_option="freq")
        self._schema = builder.build()
        self._index = tantivy.Index(self._schema, str(folder) if folder else None)
        self._index.register_tokenizer("relqa", ANALYZER)
        self._index.config_reader(reload_policy="manual")

    def count(self) -> int:
        return self._index.searcher().num_docs

    def stage(self, files: Iterable[int], rows: Rows) -> None:
        """Forget `files`, then add `rows`. A thread of tantivy's does the work, which counts once it is committed."""
        writer = self._writer = self._writer or self._index.writer(_WRITER_BYTES, 1)
        for file in files:
            writer.delete_documents_by_term("file", file)
        for number, file, key, passage in rows:
            document = tantivy.Document()
            document.add_integer("passage", number)
            document.add_integer("copy", key)
            document.add_integer("file", file)
            document.add_text("text", searchable_text(passage))
            writer.add_document(document)

    def commit(self) -> None:
        if self._writer:
            self._writer.commit()
        self.release()
        self._index.reload()
        if self.folder:
            self._check(self.folder)

    def release(self) -> None:
        """Drop what is staged, and give up tantivy's lock on the folder."""
        writer, self._writer = self._writer, None
        if writer:
            with suppress(ValueError):  # the same failure that `stage` or `commit` reported, or that of a merge
                writer.wait_merging_threads()

    def search(
        self, question: str, top_k: int, *, files: Sequence[int] | None, copied: int
    ) -> list[tuple[list[int], float]]:
        """The best passages in `files`, or anywhere: for each, the ids of its equally good copies, and its score.

        `copied` is how many of all the passages are in a file that repeats another.
        """
        searcher = self._index.searcher()
        clauses = [(Occur.Should, self._term(searcher, term, copied)) for term in sorted(set(terms(question)))]
        query = Query.boolean_query(clauses)
        if files is not None:
            scope = Query.const_score_query(Query.term_set_query(self._schema, "file", files), 0.0)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, scope)])
        limit = 4 * min(top_k, searcher.num_docs) + 1
        while True:
            hits = searcher.search(query, limit, count=False).hits
            addresses = [address for _, address in hits]
            numbers, keys = (searcher.fast_field_values(field, addresses) for field in ("passage", "copy"))
            found: dict[object, tuple[list[int], float]] = {}
            for (score, _), number, key in zip(hits, numbers, keys, strict=True):
                equals, best = found.setdefault(key, ([], score))
                if math.isclose(score, best, rel_tol=1e-5):
                    equals.append(int(number or 0))
            if len(found) > top_k or len(hits) < limit:
                return list(found.values())[:top_k]
            limit *= 16

    def _term(self, searcher: tantivy.Searcher, term: str, copied: int) -> Query:
        """A term weighted as if each file were there once. Otherwise fifty copies would make its rare words common."""
        query = Query.term_query(self._schema, "text", term, "freq")
        if not copied or not 0 < (holding := searcher.doc_freq("text", term)) <= RARE:
            return query
        distinct = round(searcher.cardinality(query, "copy")) if holding > 1 else 1
        weight = idf(distinct, searcher.num_docs - copied) / idf(holding, searcher.num_docs + self.deleted)
        return Query.boost_query(query, weight)

    def _check(self, folder: Path) -> None:
        """Verify each segment's files: tantivy does not, and gives wrong hits or panics on a damaged one."""
        try:
            meta = json.loads((folder / "meta.json").read_bytes())
            self.stamp = int(meta["opstamp"])
            self.deleted = sum(s["deletes"]["num_deleted_docs"] for s in meta["segments"] if s["deletes"])
            for segment in meta["segments"]:
                endings = ["idx", "term", "fast", "fieldnorm", "pos", "store"]
                endings += [f"{segment['deletes']['opstamp']}.del"] if segment["deletes"] else []
                for ending in endings:
                    with suppress(FileNotFoundError):  # merged away just now; tantivy notices one that it needs
                        _check_file(folder / f"{segment['segment_id'].replace('-', '')}.{ending}")
        except (KeyError, TypeError) as error:
            raise ValueError(f"{folder} is damaged") from error


def _check_file(path: Path) -> None:
    """A file is its body, then JSON with the body's CRC-32, the JSON's length in 4 bytes, and 4 more bytes."""
    with path.open("rb") as file:
        end = file.seek(-8, os.SEEK_END)
        body = file.seek(end - int.from_bytes(file.read(4), "little"))
        expected, crc = json.loads(file.read(end - body))["crc"], 0
        file.seek(0)
        for start in range(0, body, 1 << 20):
            crc = zlib.crc32(file.read(min(1 << 20, body - start)), crc)
    if crc != expected:
        raise ValueError(f"{path} is damaged")


def idf(holding: int, passages: int) -> float:
    return math.log(1 + (max(passages - holding, 0) + 0.5) / (holding + 0.5))
