"""The referee against a guest that may say anything, in pieces of any size."""

import signal
from collections import Counter
from itertools import chain, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.config.limits import Limits
from grader.config.settings import Scoring
from grader.errors import GraderFailure
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.run import Ending, EventKind
from grader.exercises.maze.referee.referee import Referee
from grader.exercises.maze.rules import judge, points
from grader.model.program import Program, ProgramFile
from grader.runner import line
from grader.runner.sandboxes.base import Exit
from reference.grid import path_between
from tests.support.grading import suite_of
from tests.support.sheet import MAZES, RING, TEE

PROGRAM = Program("e.py", (ProgramFile("e.py", "e.py", b""),))


class Scripted:
    """Says its pieces and ends. None is a silence."""

    def __init__(self, pieces, cpu_seconds=lambda: 0, runnable=True, first=b"=\n", code=0):
        self._pieces = chain([b"ready\n", first], pieces)
        self.cpu_seconds, self.is_runnable, self._code = cpu_seconds, lambda: runnable, code
        self._has_ended, self.scratch = False, None
        self.heard, self.reads, self.stopped = bytearray(), 0, False

    def read(self, timeout):
        self.reads += 1
        assert self.reads < 500_000, "the referee listens for ever"
        self._has_ended = (piece := next(self._pieces, b"")) == b""
        return piece

    def has_ended(self):
        return self._has_ended

    def has_left_traces(self):
        return False

    def write(self, data, timeout):
        self.heard += data[:100]
        return len(data)

    def lend(self, talk, seconds):
        return talk(lambda: self.read(seconds) or b"", lambda data: self.write(data, 0))

    def stop(self):
        self.stopped = True
        return Exit(self._code)


def run_of(process, grid=RING):
    return Referee(process, PROGRAM, TEE.text, TEE.text).run(grid, limits_on(Limits(), grid))


def ending_with(text):
    return b"end returned 0  %b\n" % text.encode().hex().encode()


events = st.text("NESWnesw0123EESS", max_size=6).map(str.encode)
fields = st.one_of(
    st.sampled_from([b"0", b"1", b"", b"returned", b"raised", b"passed", b"skipped", b"cut"]),
    st.binary(max_size=6).map(lambda data: data.hex().encode()),
    st.sampled_from(
        [b"652e7079:7:66", b"652e7079:-1:", b"78:1:", b"652e7079:" + b"9" * 5000 + b":"]
    ),
    st.binary(max_size=4),
)
words = st.sampled_from([b"output", b"trace", b"hit", b"example", b"halted", b"end", b"ready"])
lines = st.one_of(
    events.map(lambda some: b"?" + some + b"\n"),
    events.map(lambda some: b"=" + some + b"\n"),
    st.sampled_from([b"?E\n", b"?S\n", b"?W\n", b"?N\n", b"=EEEESSWWWWN\n"]),
    st.tuples(words, st.lists(fields, max_size=4)).map(lambda t: b" ".join([t[0], *t[1]]) + b"\n"),
    st.sampled_from([ending_with(grid.text) for grid in MAZES]),
    st.binary(max_size=20),
)


def in_pieces(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]


@settings(max_examples=1000)
@given(st.sampled_from(MAZES), st.lists(lines, max_size=12).map(b"".join), st.integers(1, 40))
def test_any_bytes_give_a_possible_run_and_only_earned_points(grid, data, size):
    run = run_of(Scripted(in_pieces(data, size)), grid)
    assert run == run_of(Scripted([data]), grid)
    assert run.ending not in (Ending.SKIPPED, Ending.CPU_TIME, Ending.WALL_TIME)
    assert all(frame.path == "e.py" and frame.line >= 0 for frame in run.trace)

    paths = [(e.cell, e.towards.step(e.cell)) for e in run.replay() if e.kind is EventKind.WALK]
    stood_on = {(1, 1), *(cell for _, cell in paths)}
    assert stood_on <= grid.open_cells
    seen = stood_on.union(*map(grid.neighbours, stood_on))
    walked = Counter(path_between(*path) for path in paths)
    kept_rule = all(n <= (4 if p in grid.start_corridor else 2) for p, n in walked.items())
    earned = 0
    if run.ending is Ending.RETURNED and seen == grid.open_cells:
        earned = 70 * (run.returned == grid.text) + 30 * kept_rule
    assert points(judge(suite_of([grid]).mazes[0], run), Scoring()) == earned


@settings(max_examples=300)
@given(st.lists(events.map(lambda some: b"?" + some + b"\n") | st.just(b"?E\n"), max_size=12))
def test_the_short_cut_answers_and_records_as_the_long_way_does(questions):
    singly, at_once = Scripted([b"?\n", *questions]), Scripted([b"".join([b"?\n", *questions])])
    assert (run_of(singly), singly.heard) == (run_of(at_once), at_once.heard)


@settings(max_examples=300)
@given(st.lists(lines, max_size=8).map(b"".join))
def test_any_bytes_end_a_check(data):
    process = Scripted([data])
    word = Referee(process, PROGRAM, TEE.text, TEE.text).check(2)
    assert word is not None or process.stopped


def test_the_guest_learns_the_size_and_the_walls_where_it_stands_and_no_more():
    process = Scripted([b"?E\n", b"?sS\n", ending_with("")])
    referee = Referee(process, PROGRAM, RING.text, RING.text)
    process.heard.clear()
    referee.run(TEE, limits_on(Limits(), TEE))
    north, east, south, west = 1, 2, 4, 8
    answers = bytes([ord("a") + north, ord("a") + east + south + west])
    assert process.heard == b"run 5 4 %d 50200 65616 1\n%b" % (north + south + west, answers)


@pytest.mark.parametrize(
    ("piece", "ending"),
    [
        (b"x" * 65536, Ending.BROKE_PROTOCOL),
        (b"\n", Ending.BROKE_PROTOCOL),
        (b"example\n", Ending.BROKE_PROTOCOL),
        (b"=\n", Ending.CALL_BUDGET),
        (b"?\n", Ending.CALL_BUDGET),
        (b"=" + b"n" * 60000 + b"\n", Ending.CALL_BUDGET),
        (b"=EW\n", Ending.STEP_BUDGET),
    ],
    ids=["no newline", "empty", "remarks", "heartbeats", "questions", "marks", "walks"],
)
def test_a_flood_ends_with_a_small_record(piece, ending):
    process = Scripted(repeat(piece))
    run = run_of(process)
    assert (run.ending, process.stopped) == (ending, True)
    assert len(run.events) < 200_000


def test_an_overlong_result_is_cut_and_cannot_be_right():
    run = run_of(Scripted([b"=E\n", ending_with(TEE.text + "\n" * 70_000 + "!")]), TEE)
    assert len(run.returned) < 70_000
    assert not judge(suite_of([TEE]).mazes[0], run).map_correct


def test_silence_is_sleep_only_if_the_guest_does_not_want_to_run():
    assert run_of(Scripted(repeat(None), runnable=False)).ending is Ending.WALL_TIME
    with pytest.raises(GraderFailure, match="too busy"):
        run_of(Scripted(repeat(None)))


@pytest.mark.parametrize("ticks", [0, 1, 5], ids=["idle", "busy", "crowded"])
@pytest.mark.parametrize(("share", "ending"), [(0.99, Ending.RETURNED), (1.01, Ending.CPU_TIME)])
def test_the_same_cpu_time_is_charged_however_the_ticks_fall(ticks, share, ending):
    used = [1000]  # By earlier runs.

    def work():
        for piece in [None] * ticks + [ending_with("")]:
            used[0] += share * limits_on(Limits(), RING).seconds / (ticks + 1)
            yield piece

    assert run_of(Scripted(work(), lambda: used[0])).ending is ending


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_that_no_hand_in_can_send_is_the_graders_failure(number):
    with pytest.raises(GraderFailure, match=number.name):
        run_of(Scripted([], code=-number))
    with pytest.raises(GraderFailure, match=number.name):
        Referee(Scripted([], code=-number), PROGRAM, TEE.text, TEE.text).check(2)


def test_only_its_first_line_can_blame_the_machine():
    unable = b"unable %b\n" % b"no thread".hex().encode()
    with pytest.raises(GraderFailure, match="no thread"):
        run_of(Scripted([], first=unable))
    assert run_of(Scripted([unable])).ending is Ending.BROKE_PROTOCOL


def test_a_guest_that_does_not_read_runs_into_the_clock(monkeypatch):
    monkeypatch.setattr(line, "TICK_SECONDS", 0.001)
    process = Scripted(repeat(b"?\n"), runnable=False)
    referee = Referee(process, PROGRAM, TEE.text, TEE.text)
    process.write = lambda data, timeout: 0
    limits = limits_on(Limits(seconds=0.01, seconds_per_1000_cells=0), TEE)
    assert referee.run(TEE, limits).ending is Ending.WALL_TIME
