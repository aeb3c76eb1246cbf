"""Every way in which a run can end has its plain fact."""

from dataclasses import replace

import pytest

from grader.diagnosis.crashes import in_language
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.rules import judge
from grader.model.run import Failure, Location
from tests.exercises.maze.diagnosis.trials import attempt, modest_mazes, specimen, trial_of

HERE = Location("explorer.py", 12, "step")


def ending_with(ending, walks=1, **fields):
    """A correct walk that ends in this way after so many steps."""

    def run_on(maze):
        moves = attempt(specimen("by_the_sheet"), maze).run.moves[:walks]
        return judge(maze, Run(ending, moves, **fields))

    return trial_of(run_on, modest_mazes()[:10])


@pytest.mark.parametrize(
    ("kind", "text", "code", "hint"),
    [
        ("java.lang.StackOverflowError", "", "recursion", "recursion"),
        ("RecursionError", "maximum recursion depth exceeded", "recursion", "recursion"),
        ("ModuleNotFoundError", "No module named 'numpy'", "missing_module", "missing_module"),
        ("PermissionError", "log.txt", "file_access", "file_access"),
        ("EOFError", "", "reads_input", "reads_input"),
        ("java.util.NoSuchElementException", "No line found", "reads_input", "reads_input"),
        ("NotImplementedError", "", "not_implemented", "not_implemented"),
        ("java.lang.NullPointerException", "", "crash", "crash_null"),
        ("TypeError", "'NoneType' object is not subscriptable", "crash", "crash_null"),
        ("KeyError", "(0, 0)", "crash", "crash_key"),
        ("IndexError", "pop from empty list", "crash", "crash_empty"),
        ("MyOwnError", "{oops}", "crash", "crash"),
    ],
)
def test_exceptions(kind, text, code, hint):
    lead = ending_with(Ending.RAISED, failure=Failure(kind, text), trace=(HERE,)).lead
    assert (lead.code, lead.hint.key, lead.location) == (code, f"findings.hint_{hint}", HERE)
    assert text in lead.detail


@pytest.mark.parametrize(
    ("ending", "walks", "code"),
    [
        (Ending.CALL_BUDGET, 0, "never_walks"),
        (Ending.CPU_TIME, 0, "never_walks"),
        (Ending.CALL_BUDGET, 1, "stuck"),
        (Ending.WALL_TIME, 1, "sleeping"),
        (Ending.MEMORY, 1, "memory"),
        (Ending.EXITED, 1, "exit"),
        (Ending.BROKE_PROTOCOL, 1, "interference"),
    ],
)
def test_endings(ending, walks, code):
    assert ending_with(ending, walks).codes[0] == code


def test_running_out_of_time_on_large_mazes_is_slowness_and_is_not_probed():
    def run_on(maze):
        good = attempt(specimen("by_the_sheet"), maze)
        if len(maze.expected) < 300:
            return good
        return judge(maze, Run(Ending.CPU_TIME, good.run.events[:200], cut_short=True))

    result = trial_of(run_on)
    assert (result.codes, result.probes) == (["too_slow"], [])


def test_a_map_that_is_printed_and_not_returned():
    result = ending_with(Ending.NOT_A_STRING, 999, failure=Failure("None"), output="#####\n")
    assert result.entry == "no_string_printed"


def test_walking_through_an_example_instead():
    result = ending_with(Ending.RETURNED, 0, returned="", walked_example=True)
    assert result.entry == "dummy_maze_example"


def test_a_crash_after_the_walk_says_that_the_walk_was_complete():
    def run_on(maze):
        run = attempt(specimen("by_the_sheet"), maze).run
        return judge(maze, replace(run, ending=Ending.RAISED, failure=Failure("TypeError")))

    assert "had been on every open cell" in trial_of(run_on).lead.message.text("en")


@pytest.mark.parametrize(
    ("limit", "words"), [("threads", "96 threads"), ("open_files", "128 files")]
)
def test_a_limit_of_the_sandbox_is_named_and_flagged(limit, words):
    failure = Failure("java.lang.OutOfMemoryError", "unable to create native thread", limit)
    lead = ending_with(Ending.RAISED, failure=failure).lead
    assert (lead.code, lead.needs_a_look) == ("limit", True)
    assert words in lead.message.text("en")


def test_a_hint_names_the_code_of_the_students_language_alone():
    lead = ending_with(Ending.WALL_TIME).lead
    java, python = (in_language(lead, language).hint.text("de") for language in ("java", "python"))
    assert ("Thread.sleep" in java, "time.sleep" in java) == (True, False)
    assert ("Thread.sleep" in python, "time.sleep" in python) == (False, True)
