"""The SQLite file that is an index's source of truth: its schema and format version."""

import sqlite3
from pathlib import Path

from indexing.errors import StoreError

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"rlqa")

# Ids are never used twice, so a search index that lags behind can point at nothing, but never at the wrong row.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL UNIQUE, fingerprint TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    text TEXT NOT NULL, title TEXT NOT NULL, heading TEXT NOT NULL, pages TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS passages_by_file ON passages (file);
-- Files added or removed here that the search index has yet to hear of.
CREATE TABLE IF NOT EXISTS pending (file INTEGER PRIMARY KEY);
CREATE TRIGGER IF NOT EXISTS file_added AFTER INSERT ON files
BEGIN INSERT INTO pending VALUES (new.id); END;
CREATE TRIGGER IF NOT EXISTS file_removed AFTER DELETE ON files
BEGIN INSERT OR IGNORE INTO pending VALUES (old.id); END;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating it if absent."""
    connection = sqlite3.connect(path, timeout=30, check_same_thread=False)
    try:
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not tables:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.executescript(_SCHEMA)
        elif application != _APPLICATION_ID:
            raise StoreError(f"{path} is not a relqa index: choose another folder for the index.")
        elif version > FORMAT:
            raise StoreError(
                f"The index in {path.parent} has format {version}, and this relqa reads up to {FORMAT}: upgrade relqa."
            )
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST")
    except BaseException:
        connection.close()
        raise
    return connection
