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
    index.update((), _rows(database, "1"))
    return index


def publish(database: sqlite3.Connection, folder: Path, *, compact: bool) -> None:
    """Commit, and bring the search index up to date. The caller holds the writer's lock.

    With `compact`, rebuild it if deleted passages would sway the scores.
    """
    database.commit()
    _sweep(database, folder)
    index = open_search(database, folder)
    if index and is_behind(database):
        try:
            files = [file for (file,) in database.execute("SELECT file FROM pending")]
            index.update(files, _rows(database, "p.file IN pending"))
        except (OSError, ValueError):  # perhaps over a file that a killed run left half written
            index = None
        else:
            _record(database, index)
    if not index or (compact and index.deleted and index.count() < max(_SMALL, 10 * index.deleted)):
        try:
            _record(database, build_search(database, folder / f"relqa-search-{secrets.token_hex(8)}"))
        except (OSError, ValueError):
            if not index:  # with one that works, compacting can wait until the disk has room
                raise
        finally:
            _sweep(database, folder)


def _rows(database: sqlite3.Connection, condition: str) -> Rows:
    rows = database.execute(f"{PASSAGES} WHERE latest AND {condition}")
    try:
        yield from ((row[0], row[1], row[7], to_passage(row)) for row in rows)
    finally:
        rows.close()


def _record(database: sqlite3.Connection, index: SearchIndex) -> None:
    assert index.folder
    with database:
        put_state(database, "search", {"folder": index.folder.name, "stamp": index.stamp})
        database.execute("DELETE FROM files WHERE latest IS NULL AND id IN pending")
        database.execute("DELETE FROM pending")


def _sweep(database: sqlite3.Connection, folder: Path) -> None:
    """Delete search indexes that were replaced or never finished."""
    current = get_state(database, "search").get("folder")
    for path in folder.iterdir():
        if SEARCH_FOLDER.fullmatch(path.name) and path.name != current:
            shutil.rmtree(path, ignore_errors=True)
