"""An index in a folder: passages in SQLite, searched through tantivy."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import repeat
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from indexing.database import PASSAGES, connect, from_blob, get_state, put_state, to_blob, to_passage
from indexing.errors import StoreError
from indexing.publishing import SEARCH_FOLDER, Publisher, build_search, is_behind, open_search
from indexing.records import Hit, Passage
from indexing.search import SearchIndex
from indexing.store import StoredFile, copy_keys, path_order

DATABASE = "relqa.sqlite"
_LOCK = "relqa.lock"

PUBLISH_SECONDS = 5.0  # how often a long run saves its work and lets questions see it
WAIT_SECONDS = 3.0  # for another process to finish writing

_COPIED = """
SELECT total(passages) FROM (
    SELECT sum(passages) - max(passages) AS passages FROM files WHERE latest AND fingerprint != '' GROUP BY fingerprint
)"""


def is_index_file(name: str) -> bool:
    """Whether a `LocalStore` makes a file or folder of this name. It touches no others."""
    return name in (DATABASE, f"{DATABASE}-journal", _LOCK) or SEARCH_FOLDER.fullmatch(name) is not None


class LocalStore:
    """A `Store` that many threads and processes may read while one writes. Its own threads take turns to write."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read_lock, self._write_lock = threading.Lock(), threading.RLock()
        self._file_lock = FileLock(folder / _LOCK)
        self._published = 0.0
        self._index: SearchIndex | None = None
        self._version = None  # of the database, when `_index` was opened
        self._copied = 0
        with self._translated_errors():
            folder.mkdir(parents=True, exist_ok=True)
            self._reader, self._writer = connect(folder / DATABASE), connect(folder / DATABASE)
        self._publisher = Publisher(self._writer, folder)

    def files(self) -> dict[str, StoredFile]:
        with self._reading():
            rows = self._reader.execute("SELECT source, fingerprint, passages, unread FROM files WHERE latest")
            return {from_blob(source): StoredFile(*rest) for source, *rest in rows}

    def count(self) -> int:
        with self._reading():
            return int(self._reader.execute("SELECT total(passages) FROM files WHERE latest").fetchone()[0])

    def passages(self, limit: int, *, within: Sequence[str] = ()) -> list[Passage]:
        found: dict[int, Passage] = {}
        with self._reading():
            scope = "AND p.file IN (SELECT value FROM json_each(?))" if within else "ORDER BY p.id"
            parameters = [json.dumps(self._files_within(within))] if within else []
            with closing(self._reader.execute(f"{PASSAGES} WHERE latest {scope}", parameters)) as rows:
                for passage, key in ((to_passage(row), row[7]) for row in rows):
                    if key not in found and len(found) >= limit:
                        break
                    found[key] = min(found.get(key, passage), passage, key=path_order)
        return list(found.values())

    def search(self, question: str, *, top_k: int, within: Sequence[str] = ()) -> list[Hit]:
        with self._searching() as index:
            files = self._files_within(within) if within else None
            found = index.search(question, max(top_k, 0), files=files, copied=self._copied)
            ids = json.dumps([number for numbers, _ in found for number in numbers])
            rows = self._reader.execute(f"{PASSAGES} WHERE p.id IN (SELECT value FROM json_each(?))", (ids,))
            stored = {row[0]: to_passage(row) for row in rows}
        return [
            Hit(min(copies, key=path_order), score)
            for numbers, score in found
            if (copies := [stored[number] for number in numbers if number in stored])
        ]

    def notes(self) -> dict[str, Any]:
        with self._reading():
            return get_state(self._reader, "notes")

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._write_lock:
            with self._translated_errors():
                self._file_lock.acquire(WAIT_SECONDS)
            try:
                self._published = time.monotonic()
                yield
            except BaseException:
                with suppress(StoreError):  # keep the work that was done, but report the first error
                    self._publish(compact=False)
                raise
            else:
                self._publish(compact=True)
            finally:
                self._file_lock.release()

    def put(self, source: str, fingerprint: str, passages: Sequence[Passage], *, unread: str = "") -> None:
        with self._changing(source) as name:
            self._writer.execute("UPDATE files SET latest = NULL WHERE source = ?", (name,))
            values = (name, fingerprint, len(passages), unread)
            file = self._writer.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, 1)", values).lastrowid
            assert file
            self._writer.execute("INSERT INTO pending VALUES (?)", (file,))
            keys = [*copy_keys(passages)]
            self._writer.executemany(
                "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (
                    (file, p.text, p.title, p.heading, json.dumps(p.pages) if p.pages else "", key)
                    for p, key in zip(passages, keys, strict=True)
                ),
            )
            ids = [
                row[0] for row in self._writer.execute("SELECT id FROM passages WHERE file = ? ORDER BY id", (file,))
            ]
            self._publisher.stage(file, zip(ids, repeat(file), keys, passages))

    def remove(self, source: str) -> None:
        with self._changing(source) as name:
            self._writer.execute("DELETE FROM files WHERE source = ?", (name,))

    def put_notes(self, notes: dict[str, Any]) -> None:
        with self._whole():
            put_state(self._writer, "notes", notes)
            self._writer.commit()

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()
            self._index = None

    @contextmanager
    def _changing(self, source: str) -> Iterator[bytes]:
        """Surrounds a change to one file."""
        name = to_blob(source)
        with self._whole():
            self._writer.execute("INSERT OR IGNORE INTO pending SELECT id FROM files WHERE source = ?", (name,))
            yield name
        if time.monotonic() - self._published >= PUBLISH_SECONDS:
            self._publish(compact=False)

    @contextmanager
    def _whole(self) -> Iterator[None]:
        """Surrounds writes that must not be left half done. A failure goes back to the last commit."""
        with self._translated_errors():
            try:
                yield
            except BaseException:
                self._publisher.discard()
                self._writer.rollback()
                raise

    def _publish(self, *, compact: bool) -> None:
        with self._whole():
            self._publisher.publish(compact=compact)
        self._published = time.monotonic()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Surrounds reads that see one state of the database."""
        with self._read_lock, self._translated_errors(), self._reader:
            self._reader.execute("BEGIN")
            yield

    @contextmanager
    def _searching(self) -> Iterator[SearchIndex]:
        """`_reading`, with a search index that suits that state."""
        for repaired in (False, True):
            with self._reading():
                if index := self._current_index(or_makeshift=repaired):
                    yield index
                    return
            self._repair()

    def _current_index(self, *, or_makeshift: bool) -> SearchIndex | None:
        """None if it needs repair. A makeshift is one that lags behind, or else one built in memory."""
        [(version,)] = self._reader.execute("PRAGMA data_version")
        if version != self._version:
            index = open_search(self._reader, self.folder)
            if not or_makeshift and (not index or is_behind(self._reader)):
                return None
            self._index, self._version = index or build_search(self._reader, None), version
            self._copied = int(self._reader.execute(_COPIED).fetchone()[0])
        return self._index

    def _repair(self) -> None:
        """Finish what a run left undone, unless it is still going or the folder cannot be written to."""
        if self._write_lock.acquire(blocking=False):
            try:
                with suppress(OSError, StoreError), self._file_lock.acquire(blocking=False):
                    self._publish(compact=False)
            finally:
                self._write_lock.release()

    def _files_within(self, paths: Sequence[str]) -> list[int]:
        sql = "SELECT id FROM files WHERE source = ? OR (source >= ? AND source < ?)"
        folders = ((to_blob(path), to_blob(path.rstrip(os.sep) + os.sep)) for path in paths)
        return [
            file for path, start in folders for (file,) in self._reader.execute(sql, (path, start, start + b"\xff"))
        ]

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except Timeout as error:
            raise StoreError(f"Another run is writing to {self.folder}: try again when it has finished.") from error
        except sqlite3.ProgrammingError as error:
            raise StoreError(f"Cannot use the index in {self.folder} ({error}): open it again.") from error
        except (OSError, ValueError, sqlite3.Error) as error:  # tantivy raises ValueError for everything
            if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise StoreError(
                    f"{self.folder / DATABASE} is damaged or is not a relqa index: "
                    "move it away and index the documents again."
                ) from error
            raise StoreError(
                f"Cannot use the index in {self.folder} ({getattr(error, 'strerror', None) or error}): "
                "check that it is a writable folder on a disk with free space, and try again."
            ) from error
