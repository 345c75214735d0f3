"""The SQLite file that is an index's source of truth: its schema and format version."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from indexing.errors import StoreError
from indexing.records import Passage

FORMAT = 1
PASSAGES = (
    "SELECT p.id, p.file, text, source, title, heading, pages, copy FROM passages p JOIN files f ON f.id = p.file"
)
_APPLICATION_ID = int.from_bytes(b"rlqa")

# Ids are never used twice, so a search index that lags behind can point at nothing, but never at the wrong row.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source BLOB NOT NULL,
    fingerprint TEXT NOT NULL,
    passages INTEGER NOT NULL,
    unread TEXT NOT NULL,
    latest INTEGER DEFAULT 1, -- NULL for a replaced version, which answers until the search index has the new one
    UNIQUE (source, latest)
);
CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    text TEXT NOT NULL, title TEXT NOT NULL, heading TEXT NOT NULL, pages TEXT NOT NULL, copy INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS passages_by_file ON passages (file);
-- Files added, replaced or removed here that the search index has yet to hear of.
CREATE TABLE IF NOT EXISTS pending (file INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, json TEXT NOT NULL);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""

# The journal is SQLite's default one. With a write-ahead log, even reading would need free space on the disk.
# A writer that does not spill its cache keeps readers out only while it commits.
_SETTINGS = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_spill = OFF"


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating it if absent."""
    connection = sqlite3.connect(path, timeout=120, check_same_thread=False)
    try:
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (tables or application):
            connection.executescript(_SCHEMA)
        elif application != _APPLICATION_ID:
            raise StoreError(f"{path} is not a relqa index: choose another folder for the index.")
        elif version > FORMAT:
            raise StoreError(
                f"The index in {path.parent} has format {version}, and this relqa reads up to {FORMAT}: upgrade relqa."
            )
        connection.executescript(_SETTINGS)
    except BaseException:
        connection.close()
        raise
    return connection


def to_blob(source: str) -> bytes:
    """A path as it is stored. A name that is not UTF-8 has lone surrogates in Python, which TEXT cannot hold."""
    return source.encode(errors="surrogatepass")


def from_blob(source: bytes) -> str:
    return source.decode(errors="surrogatepass")


def to_passage(row: Sequence[Any]) -> Passage:
    """From a row of `PASSAGES`."""
    return Passage(row[2], from_blob(row[3]), row[4], row[5], tuple(map(tuple, json.loads(row[6]))) if row[6] else ())


def get_state(database: sqlite3.Connection, name: str) -> dict[str, Any]:
    row = database.execute("SELECT json FROM state WHERE name = ?", (name,)).fetchone()
    return json.loads(row[0]) if row else {}


def put_state(database: sqlite3.Connection, name: str, value: dict[str, Any]) -> None:
    database.execute("REPLACE INTO state VALUES (?, ?)", (name, json.dumps(value)))
