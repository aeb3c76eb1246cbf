-- From format 1 to 2. `history`, `seen` and `exported` are the course's data.

ALTER TABLE history ADD COLUMN points REAL;
ALTER TABLE history ADD COLUMN causes TEXT NOT NULL DEFAULT '';
UPDATE history SET points = score;

-- A row for each grade that an export has sent out.
CREATE TABLE exported (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL,
    exported_at TEXT NOT NULL,
    score       REAL NOT NULL,
    points      REAL NOT NULL,
    max_points  REAL NOT NULL CHECK (max_points > 0),
    lms         TEXT NOT NULL,
    recipient   TEXT NOT NULL,
    grade       TEXT NOT NULL
);

-- What grading found, before anybody's decisions. The keys are those of batch/keys.py.
DROP TABLE latest;
CREATE TABLE latest (
    id          TEXT PRIMARY KEY,
    records_key TEXT NOT NULL,
    runs_key    TEXT NOT NULL,
    result_key  TEXT NOT NULL,
    is_final    INTEGER NOT NULL,
    result      BLOB NOT NULL,
    evidence    BLOB NOT NULL,
    checksum    INTEGER NOT NULL
);

-- What publishing has written into the output folder. `key` covers what a page was made from.
CREATE TABLE files (
    name     TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    key      TEXT NOT NULL,
    PRIMARY KEY (name, checksum)
);

-- Facts about the last run, as JSON.
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
