-- A store of format 2 after two runs on invented students. Never edit it: it must always open.
PRAGMA application_id = 1835104869;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE exported (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL,
    exported_at TEXT NOT NULL,
    score       REAL NOT NULL,
    points      REAL,
    lms         TEXT NOT NULL,
    recipient   TEXT NOT NULL,
    grade       TEXT NOT NULL
);
CREATE TABLE files (
    name     TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    key      TEXT NOT NULL,
    PRIMARY KEY (name, checksum)
);
INSERT INTO "files" VALUES('students/ada.html',2000805347,'73985a5ee686d61b58659236d79b28505b27080e30b2b48474e917f9f490cdc3');
INSERT INTO "files" VALUES('ta-only/ada.ta-only.html',2188590171,'73985a5ee686d61b58659236d79b28505b27080e30b2b48474e917f9f490cdc3');
CREATE TABLE history (
    number    INTEGER PRIMARY KEY,
    id        TEXT NOT NULL,
    graded_at TEXT NOT NULL,
    status    TEXT NOT NULL CHECK (status IN ('graded', 'not_graded', 'withdrawn')),
    score     REAL,
    digest    TEXT NOT NULL
, points REAL, causes TEXT NOT NULL DEFAULT '');
INSERT INTO "history" VALUES(1,'ada','2026-12-25T13:10:41+00:00','graded',50.0,'5080d07e20fcdb5e2852b36a40523cef33a567aada80906743c88b96a3e0656f',NULL,'');
INSERT INTO "history" VALUES(2,'bob','2026-12-25T13:10:41+00:00','graded',100.0,'a0d98656e9156aa042b97d2289d2e60e14b9a0ab8e0610e4ce28921129464344',NULL,'');
INSERT INTO "history" VALUES(3,'ada','2026-12-25T13:10:42+00:00','graded',60.5,'5080d07e20fcdb5e2852b36a40523cef33a567aada80906743c88b96a3e0656f',NULL,'');
INSERT INTO "history" VALUES(4,'bob','2026-12-25T13:10:42+00:00','withdrawn',NULL,'',NULL,'');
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
CREATE TABLE records (key TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE seen (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "seen" VALUES('last ada','5080d07e20fc');
INSERT INTO "seen" VALUES('last bob','a0d98656e915');
INSERT INTO "seen" VALUES('decided ada','60.5/None 5080d07e20fc');
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "state" VALUES('Machine','{"sandbox": "landlock", "toolchains": {"python": "Python 3.11.7"}}');
CREATE INDEX history_by_id ON history (id, number);
COMMIT;
