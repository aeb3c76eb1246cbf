"""Grades a hand-in that a test has written, with the real engine."""

from fractions import Fraction
from functools import cache

from grader.config.load import built_in_config
from grader.config.settings import Settings
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.staff.suite.load import load_suite
from grader.exercises.maze.task import MazeTask
from grader.grading.job import Grader
from grader.model.hand_in import HandIn, SourceFile
from grader.runner.sandbox_choice import choose_sandbox


def hand_in(files, id="test"):
    return HandIn(id, tuple(SourceFile(path, files[path]) for path in sorted(files)))


@cache
def default_suite():
    return load_suite(built_in_config())


def suite_of(grids, hidden=()):
    """Mazes named maze1, maze2 ... of equal weight, in that order; the `hidden` grids last."""
    everything = [(grid, False) for grid in grids] + [(grid, True) for grid in hidden]
    share = Fraction(100, len(everything))
    mazes = [
        SuiteMaze(f"maze{number}", grid, grid.text, "test", is_hidden, share)
        for number, (grid, is_hidden) in enumerate(everything, start=1)
    ]
    return Suite(tuple(mazes), default_suite().examples)


@cache
def sandbox_named(name):
    return choose_sandbox(name, ["python"], guests=[MAZE_LANGUAGES])


class StartsNothing:
    """A sandbox for what has to come from the records."""

    def __init__(self, real):
        self.toolchain, self.provide, self.close = real.toolchain, real.provide, lambda: None

    def start(self, command):
        raise AssertionError(f"it has started {command.argv}")


def maze_grader(settings, suite, sandbox):
    return Grader(settings, (MazeTask(settings, suite),), sandbox)


def grade(hand_in, grids=None, sandbox="auto", settings=None, **options):
    """On `grids`, or on the default suite. `sandbox` is a name or a sandbox."""
    suite = default_suite() if grids is None else suite_of(grids)
    chosen = sandbox_named(sandbox) if isinstance(sandbox, str) else sandbox
    with maze_grader(settings or Settings(), suite, chosen) as grader:
        return grader.grade(hand_in, **options)


def verdicts(graded):
    return [maze.verdict for maze in graded.result.cases]


def codes(graded):
    return [finding.code for finding in graded.result.findings]
