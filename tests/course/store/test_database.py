"""Stores of every released format open whole. Any other file is refused and left as it is."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from grader.course.store.database import FORMAT, open_database
from grader.course.store.history import History, append_history, read_seen
from grader.errors import InputError
from grader.model.result import HistoryEntry
from tests.course.in_process import call, grade
from tests.support.course import RUNS, Course, correct

FORMATS = Path(__file__).parents[2] / "data" / "formats"


def execute(course, script):
    with closing(sqlite3.connect(course.store)) as database:
        database.executescript(script)


def rows_of(course, table):
    with closing(sqlite3.connect(course.store)) as database:
        return database.execute(f"SELECT * FROM {table}").fetchall()


@pytest.fixture
def course(tmp_path):
    course = Course.create(tmp_path, ada=correct())
    course.out.mkdir()
    execute(course, (FORMATS / "store-1.sql").read_text("utf-8"))
    return course


def test_every_format_has_its_sample():
    assert len(list(FORMATS.glob("store-*.sql"))) == FORMAT


def test_format_1_opens_whole(course):
    before = rows_of(course, "history")
    assert len(before) == 7
    listing = call(course.folder, "history", "Jörg Müller").stdout
    assert [row.split()[1] for row in listing.splitlines()[2:]] == ["100.00", "withdrawn"]

    course.configure('[course]\noverrides = "overrides.toml"')
    course.write("overrides.toml", '[[override]]\nid = "ada"\nscore = 60.5\nreason = "Oral exam"')
    (course.folder / "submissions/bob.zip").write_bytes(b"PK\x03\x04 cut off")
    outcome = grade(course, status=1)
    assert outcome.runs["ada"] == RUNS
    assert [row[:6] for row in rows_of(course, "history")[: len(before)]] == before
    results = course.results()
    assert results["bob"]["earlier_score"] == 100
    # The store remembers which sources the override was about.
    assert "digest = " in " ".join(results["ada"]["needs_a_look"])


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_each_format_is_migrated_with_the_courses_data_whole(course, version):
    course.store.unlink()
    execute(course, (FORMATS / f"store-{version}.sql").read_text("utf-8"))
    tables = ("history", "seen", *["exported"] * (version > 1), *["accepted"] * (version > 2))
    before = {table: rows_of(course, table) for table in tables}
    for _ in range(2):
        with open_database(course.out) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (FORMAT,)
    for table, rows in before.items():
        assert [row[: len(rows[0])] for row in rows_of(course, table)] == rows


def overwrite_a_page(course):
    with course.store.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)


def replace_by_another_programs(course):
    course.store.unlink()
    execute(course, "CREATE TABLE history (url TEXT)")


SPOILERS = {
    "text": (lambda c: c.store.write_text("name,score\n" * 100), "is damaged"),
    "cut off": (lambda c: c.store.write_bytes(c.store.read_bytes()[:10_000]), "is damaged"),
    "overwritten": (overwrite_a_page, "is damaged"),
    "no table": (lambda c: execute(c, "DROP TABLE seen"), "is damaged"),
    "wrong type": (lambda c: execute(c, "UPDATE history SET score = 'A+'"), "history.score"),
    "foreign": (replace_by_another_programs, "is not a store of maze-grader"),
    "newer": (lambda c: execute(c, f"PRAGMA user_version = {FORMAT + 1}"), "Upgrade maze-grader"),
}


@pytest.mark.parametrize(("spoil", "cause"), SPOILERS.values(), ids=SPOILERS)
def test_an_unusable_store_is_refused_and_left_alone(course, spoil, cause):
    spoil(course)
    content = course.store.read_bytes()
    with pytest.raises(InputError, match=rf"store\.sqlite: .*{cause}"):
        course.grade_here()
    assert course.store.read_bytes() == content
    assert course.reports() == {}


def test_a_folder_in_the_stores_place_is_named(course):
    course.store.unlink()
    course.store.mkdir()
    with pytest.raises(InputError, match=r"store\.sqlite: unable"), open_database(course.out):
        pass


def test_a_flipped_bit_gives_a_message_or_values_of_the_right_types(course):
    sound = course.store.read_bytes()
    dice = random.Random(1)
    refused = 0
    for index in dice.sample([index for index, byte in enumerate(sound) if byte], 400):
        content = bytearray(sound)
        content[index] ^= 1 << dice.randrange(8)
        course.store.write_bytes(content)
        try:
            with open_database(course.out) as database:
                history, seen = History(database), read_seen(database)
                texts = [*history.entries, *seen, *seen.values()]
                scores = list(map(history.last_score, history.entries))
                append_history(database, {"ada": HistoryEntry("2030-01-01", "graded", 1.0, "")})
        except InputError as error:
            assert "resume" not in str(error) or "readonly" in str(error)
            refused += 1
        else:
            assert all(isinstance(text, str) for text in texts)
            assert all(isinstance(score, float | None) for score in scores)
    assert 0 < refused < 400
