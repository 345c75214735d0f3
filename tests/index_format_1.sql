-- An index of format 1, which every later relqa must open. Never regenerate it.
PRAGMA application_id = 1919709537;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source BLOB NOT NULL,
    fingerprint TEXT NOT NULL,
    passages INTEGER NOT NULL,
    unread TEXT NOT NULL,
    latest INTEGER DEFAULT 1, -- NULL for a replaced version, which answers until the search index has the new one
    UNIQUE (source, latest)
);
INSERT INTO "files" VALUES(1,X'2F646F63756D656E74732F73686F702E706466','1:5e1f',1,'',1);
INSERT INTO "files" VALUES(2,X'2F646F63756D656E74732F6F6C642F636F70792E706466','1:5e1f',1,'',1);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    text TEXT NOT NULL, title TEXT NOT NULL, heading TEXT NOT NULL, pages TEXT NOT NULL, copy INTEGER NOT NULL
);
INSERT INTO "passages" VALUES(1,1,'Refunds are paid by bank transfer.','Shop','Refunds','[[0, 2]]',-8363646381126313109);
INSERT INTO "passages" VALUES(2,2,'Refunds are paid by bank transfer.','Shop','Refunds','[[0, 2]]',-8363646381126313109);
CREATE TABLE pending (file INTEGER PRIMARY KEY);
CREATE TABLE state (name TEXT PRIMARY KEY, json TEXT NOT NULL);
INSERT INTO "state" VALUES('notes','{"named": {"/documents": {"exclude": ["drafts"]}}, "removed": {"/documents/gone.txt": true}, "volumes": {"/documents": [1, 2]}, "skipped": {"/documents/empty.txt": "the file is empty"}, "refused": {"/documents/empty.txt": ["1:e3b0", "the file is empty"]}}');
INSERT INTO "state" VALUES('search','{"folder": "relqa-search-7eb79d003cdeac0b", "stamp": 3}');
CREATE INDEX passages_by_file ON passages (file);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('files',2);
INSERT INTO "sqlite_sequence" VALUES('passages',2);
COMMIT;
