"""Keeps the search index in step with the database. A kill between any two steps here loses nothing."""

import re
import secrets
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from indexing.database import PASSAGES, get_state, put_state, to_passage
from indexing.search import Rows, SearchIndex

SEARCH_FOLDER = re.compile(r"relqa-search-[0-9a-f]{16}")  # each rebuild has a new one, which the database names

_SMALL = 2000  # passages that take about a tenth of a second to index


def is_behind(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM pending").fetchone() is not None


def open_search(database: sqlite3.Connection, folder: Path) -> SearchIndex | None:
    """The search index, unless it is missing, damaged or from another day than the database."""
    with suppress(OSError, ValueError):
        if state := get_state(database, "search"):
            index = SearchIndex(folder / state["folder"])
            if index.stamp == state["stamp"] or (index.stamp > state["stamp"] and is_behind(database)):
                return index
    return None


def build_search(database: sqlite3.Connection, folder: Path | None) -> SearchIndex:
    """A new search index, in a new folder or in memory."""
    index = SearchIndex(folder, create=True)
    try:
        index.stage((), _rows(database, "1"))
        index.commit()
    finally:
        index.release()
    return index


class Publisher:
    """Passes the changes made through one connection on to the search index. The caller holds the writer's lock."""

    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database, self._folder = database, folder
        self._index: SearchIndex | None = None
        self._staged: set[int] = set()

    def stage(self, file: int, rows: Rows) -> None:
        """Start on a new file's passages while others are still being read. This only saves time."""
        try:
            if not self._staged:
                self._index = open_search(self._database, self._folder)
                if not self._index and not get_state(self._database, "search"):  # so every stored file is pending
                    self._index = SearchIndex(self._new_folder(), create=True)
            self._staged.add(file)
            if self._index:
                self._index.stage((), rows)
        except (OSError, ValueError):
            self.discard()

    def discard(self) -> None:
        """Drop what is staged, as a rollback must."""
        if self._index:
            self._index.release()
        self._index, self._staged = None, set()

    def publish(self, *, compact: bool) -> None:
        """Commit, and bring the search index up to date. With `compact`, rebuild it if deleted passages sway scores."""
        try:
            self._database.commit()
            index = self._caught_up()
            if not index or (compact and index.deleted and index.count() < max(_SMALL, 10 * index.deleted)):
                try:
                    self._record(build_search(self._database, self._new_folder()))
                except (OSError, ValueError):
                    if not index:  # with one that works, compacting can wait until the disk has room
                        raise
        finally:
            self.discard()
            self._sweep()

    def _caught_up(self) -> SearchIndex | None:
        """The search index with every pending change made, or None if it must be built anew."""
        staged = self._staged if self._index else set()
        index = self._index = self._index or open_search(self._database, self._folder)
        if index and is_behind(self._database):
            pending = self._database.execute("SELECT file, latest FROM pending LEFT JOIN files ON id = file").fetchall()
            files = [file for file, latest in pending if not (latest and file in staged)]
            try:
                index.stage(files, _rows(self._database, f"p.file IN ({','.join(map(str, files))})"))
                index.commit()
            except (OSError, ValueError):  # perhaps over a file that a killed run left half written
                return None
            self._record(index)
        return index

    def _record(self, index: SearchIndex) -> None:
        assert index.folder
        with self._database as database:
            put_state(database, "search", {"folder": index.folder.name, "stamp": index.stamp})
            database.execute("DELETE FROM files WHERE latest IS NULL AND id IN pending")
            database.execute("DELETE FROM pending")

    def _new_folder(self) -> Path:
        return self._folder / f"relqa-search-{secrets.token_hex(8)}"

    def _sweep(self) -> None:
        """Delete search indexes that were replaced or never finished."""
        current = get_state(self._database, "search").get("folder")
        for path in self._folder.iterdir():
            if SEARCH_FOLDER.fullmatch(path.name) and path.name != current:
                shutil.rmtree(path, ignore_errors=True)


def _rows(database: sqlite3.Connection, condition: str) -> Rows:
    rows = database.execute(f"{PASSAGES} WHERE latest AND {condition}")
    try:
        yield from ((row[0], row[1], row[7], to_passage(row)) for row in rows)
    finally:
        rows.close()
