-- Format 1. `history` and `seen` are the course's data. The other two tables only save time.
-- A store is checked against these statements, so changing one takes a new format.

-- A row for each finished run in which a hand-in's sources, status or score differed from before.
CREATE TABLE history (
    number    INTEGER PRIMARY KEY,
    id        TEXT NOT NULL,
    graded_at TEXT NOT NULL,
    status    TEXT NOT NULL CHECK (status IN ('graded', 'not_graded', 'withdrawn')),
    score     REAL,
    digest    TEXT NOT NULL
);
CREATE INDEX history_by_id ON history (id, number);

-- Which sources each override was first seen with.
CREATE TABLE seen (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- Both keys cover the code that wrote the blobs, so no other version ever decodes them.
CREATE TABLE records (key TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE latest (
    id          TEXT PRIMARY KEY,
    records_key TEXT NOT NULL,
    pages_key   TEXT NOT NULL,
    checksum    INTEGER NOT NULL,
    result      BLOB NOT NULL
);
