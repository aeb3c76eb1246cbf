-- A store of format 3: that of store-2.sql, with values in the new columns and table.
PRAGMA application_id = 1835104869;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE accepted (
    id    TEXT NOT NULL,
    doubt TEXT NOT NULL,
    PRIMARY KEY (id, doubt)
);
INSERT INTO "accepted" VALUES('ada','3f1c9a7be02d4c58');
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
, digest TEXT NOT NULL DEFAULT '', submitted TEXT NOT NULL DEFAULT '', members TEXT NOT NULL DEFAULT '{}', is_open_fall INTEGER NOT NULL DEFAULT 0);
INSERT INTO "exported" VALUES(1,'ada','2026-12-25T14:07:40+00:00',50.0,50.0,100.0,'gradescope','','','5080d07e20fcdb5e2852b36a40523cef33a567aada80906743c88b96a3e0656f','2026-12-24 10:00','{"s1": 50.0}',0);
INSERT INTO "exported" VALUES(2,'bob','2026-12-25T14:07:40+00:00',100.0,100.0,100.0,'gradescope','','','a0d98656e9156aa042b97d2289d2e60e14b9a0ab8e0610e4ce28921129464344','2026-12-24 10:00','{"s1": 50.0}',0);
CREATE TABLE files (
    name     TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    key      TEXT NOT NULL,
    PRIMARY KEY (name, checksum)
);
INSERT INTO "files" VALUES('students/ada.html',3235621875,'b210312b4c8955b5d79bbb5c6fb16be9f9fb452b815a9d48d01d95915447fce0');
INSERT INTO "files" VALUES('ta-only/ada.ta-only.html',163327846,'b210312b4c8955b5d79bbb5c6fb16be9f9fb452b815a9d48d01d95915447fce0');
INSERT INTO "files" VALUES('index.html',154233554,'');
INSERT INTO "files" VALUES('results.json',2377305161,'');
INSERT INTO "files" VALUES('grades.csv',158119345,'');
INSERT INTO "files" VALUES('changes.md',3716527620,'');
INSERT INTO "files" VALUES('junit.xml',2412946650,'');
CREATE TABLE history (
    number    INTEGER PRIMARY KEY,
    id        TEXT NOT NULL,
    graded_at TEXT NOT NULL,
    status    TEXT NOT NULL CHECK (status IN ('graded', 'not_graded', 'withdrawn')),
    score     REAL,
    digest    TEXT NOT NULL
, points REAL, causes TEXT NOT NULL DEFAULT '', submitted TEXT NOT NULL DEFAULT '');
INSERT INTO "history" VALUES(1,'ada','2026-12-25T14:07:39+00:00','graded',50.0,'5080d07e20fcdb5e2852b36a40523cef33a567aada80906743c88b96a3e0656f',50.0,'','2026-12-24T10:00:00');
INSERT INTO "history" VALUES(2,'bob','2026-12-25T14:07:39+00:00','graded',100.0,'a0d98656e9156aa042b97d2289d2e60e14b9a0ab8e0610e4ce28921129464344',100.0,'','');
INSERT INTO "history" VALUES(3,'bob','2026-12-25T14:07:41+00:00','withdrawn',NULL,'',NULL,'','');
INSERT INTO "history" VALUES(4,'ada','2026-12-25T14:07:41+00:00','graded',60.5,'5080d07e20fcdb5e2852b36a40523cef33a567aada80906743c88b96a3e0656f',60.5,'decision','2026-12-24T10:00:00');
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
INSERT INTO "seen" VALUES('last of ada','5080d07e20fc');
INSERT INTO "seen" VALUES('last bob','a0d98656e915');
INSERT INTO "seen" VALUES('last of bob','a0d98656e915');
INSERT INTO "seen" VALUES('decided ada','60.5/None 5080d07e20fc');
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "state" VALUES('Machine','{"sandbox": "landlock", "toolchains": {"python": "Python 3.11.7"}}');
INSERT INTO "state" VALUES('Roll','{"path": "submissions", "members": {"ada": {"mazes": "6b1270f3", "shares": "d695364d", "scale": "56ae3dc4", "rates": "5a86e376", "earned": "3b91f58a", "copy": "59931e9a", "decision": "91940e5c", "extension": "3ab190cc", "lateness": "66087856", "penalty": "1907e268"}}, "renamed": {}}');
INSERT INTO "state" VALUES('Stamps','{"pages": {"students/ada.html": ["63756 1798207661510935083", 3235621875], "ta-only/ada.ta-only.html": ["65507 1798207661511110724", 163327846]}}');
CREATE INDEX history_by_id ON history (id, number);
COMMIT;
