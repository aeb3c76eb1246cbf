"""A blob that is damaged counts as missing."""

import sqlite3
from contextlib import closing

from grader.config.settings import Settings
from grader.course.store.cache import pack, unpack_records
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.task import MazeTask
from grader.model.run import Failure, Location
from grader.runner.records import Records
from tests.support.course import RUNS, Course, correct
from tests.support.grading import suite_of
from tests.support.sheet import TEE

RUN = Run(Ending.RAISED, b"NEs0", None, True, Failure("ä"), (Location("a.py", 3),))
RECORDS, NONE = {"maze": Records(None, {"key": RUN})}, {"maze": Records()}


def unpack(data):
    return unpack_records(data, (MazeTask(Settings(), suite_of([TEE])),))


def test_records_come_back_as_they_were():
    assert unpack(pack(RECORDS)) == RECORDS


def test_no_flipped_bit_and_no_cut_gives_other_records():
    data = pack(RECORDS)
    for index in range(len(data)):
        assert unpack(data[:index]) == NONE
        for bit in range(8):
            flipped = data[:index] + bytes([data[index] ^ 1 << bit]) + data[index + 1 :]
            assert unpack(flipped) in (NONE, RECORDS)


def test_a_blob_of_another_kind_counts_as_missing():
    assert unpack(pack({"maze": ["other"]})) == NONE


def test_damaged_blobs_in_the_store_are_made_anew(tmp_path):
    course = Course.create(tmp_path, ada=correct(), bob=correct(1), cem=correct(2))
    course.grade_here()
    before = course.results()
    with closing(sqlite3.connect(course.store)) as database, database:
        database.execute("UPDATE latest SET result = x'0102' WHERE id = 'cem'")
        database.execute("UPDATE latest SET evidence = x'0102' WHERE id = 'bob'")
        database.execute(
            "UPDATE records SET data = substr(data, 1, 20) "
            "WHERE key = (SELECT records_key FROM latest WHERE id = 'cem')"
        )
    assert course.runs_here() == {"bob": 0, "cem": RUNS}
    assert course.results() == before
