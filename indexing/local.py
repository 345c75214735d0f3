"""An index in a folder: passages in SQLite, searched through tantivy."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from indexing.database import connect
from indexing.errors import StoreError
from indexing.records import Hit, Passage
from indexing.search import SearchIndex
from indexing.terms import searchable_text

DATABASE = "relqa.sqlite"
SEARCH_FOLDER = "relqa-search"

_ROWS = "SELECT p.id, p.file, text, source, title, heading, pages FROM passages p JOIN files f ON f.id = p.file"


def _passage(row: Sequence[Any]) -> Passage:
    return Passage(row[2], row[3], row[4], row[5], tuple(map(tuple, json.loads(row[6]))) if row[6] else ())


class LocalStore:
    """A `Store` that many threads and processes may read while one writes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read_lock = threading.Lock()
        self._write_lock = FileLock(folder / "relqa.lock", timeout=0)
        self._seen_version = None
        with self._translated_errors():
            folder.mkdir(parents=True, exist_ok=True)
            self._reader, self._writer = connect(folder / DATABASE), connect(folder / DATABASE)
            self._index = SearchIndex(folder / SEARCH_FOLDER)
            if self._query("SELECT 1 FROM pending LIMIT 1"):
                with suppress(Timeout), self._write_lock:  # a run was cut short, unless it is still going
                    self._update_search()

    def fingerprints(self) -> dict[str, str]:
        return dict(self._query("SELECT source, fingerprint FROM files"))

    def sizes(self) -> dict[str, int]:
        return dict(self._query("SELECT source, (SELECT count(*) FROM passages WHERE file = f.id) FROM files f"))

    def count(self) -> int:
        return self._current_index().count()

    def passages(self, limit: int) -> list[Passage]:
        return [_passage(row) for row in self._query(f"{_ROWS} ORDER BY p.id LIMIT ?", limit)]

    def search(self, question: str, *, top_k: int) -> list[Hit]:
        found = self._current_index().search(question, top_k)
        ids = json.dumps([passage for passage, _ in found])
        rows = {row[0]: row for row in self._query(f"{_ROWS} WHERE p.id IN (SELECT value FROM json_each(?))", ids)}
        return [Hit(_passage(rows[passage]), score) for passage, score in found if passage in rows]

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._translated_errors(), self._write_lock:
            try:
                yield
            finally:
                self._update_search()

    def put(self, source: str, fingerprint: str, passages: Sequence[Passage]) -> None:
        with self._writer:
            self._writer.execute("DELETE FROM files WHERE source = ?", (source,))
            file = self._writer.execute("INSERT INTO files VALUES (NULL, ?, ?)", (source, fingerprint)).lastrowid
            self._writer.executemany(
                "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?)",
                ((file, p.text, p.title, p.heading, json.dumps(p.pages) if p.pages else "") for p in passages),
            )

    def remove(self, source: str) -> None:
        with self._writer:
            self._writer.execute("DELETE FROM files WHERE source = ?", (source,))

    def close(self) -> None:
        self._reader.close()
        self._writer.close()

    def _update_search(self) -> None:
        """Bring the search index up to date. Doing it twice is harmless, so a kill at any point is too."""
        if files := [file for (file,) in self._writer.execute("SELECT file FROM pending")]:
            rows = self._writer.execute(f"{_ROWS} WHERE p.file IN pending")
            self._index.update(files, ((row[0], row[1], searchable_text(_passage(row))) for row in rows))
            with self._writer:
                self._writer.execute("DELETE FROM pending")

    def _current_index(self) -> SearchIndex:
        """The search index, reloaded if anyone has written since it was last used."""
        [(version,)] = self._query("PRAGMA data_version")
        if version != self._seen_version:
            self._index.reload()
            self._seen_version = version
        return self._index

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        with self._read_lock, self._translated_errors():
            return self._reader.execute(sql, parameters).fetchall()

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except Timeout as error:
            raise StoreError(f"Another run is writing to {self.folder}: try again when it has finished.") from error
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                f"Cannot use the index in {self.folder} ({getattr(error, 'strerror', None) or error}): "
                "check that it is a writable folder on a disk with free space, or index into a new one."
            ) from error
