"""A run inside pytest is the run that the official engine records."""

import sys
import time

import pytest

from grader.exercises.maze.languages.python import in_process
from grader.exercises.maze.rules import judge
from grader.student.check.project import read_project
from tests.samples.test_works_at_home import CASES
from tests.student.kit.kits import SAMPLES, default_kit, manifest_of
from tests.support.grading import grade, suite_of

NAMES = ["chiara", "deniz.py", "fatima", "hugo", "jonas", "mila", "olga", "quentin"]
AT_HOME = ["animation", "module-in-package", "trial-in-unittest", "singledispatch", "deepcopy"]
PROJECTS = [*(SAMPLES / name for name in NAMES), *(CASES / name for name in AT_HOME)]


@pytest.mark.parametrize("path", PROJECTS, ids=lambda path: path.name)
def test_same_events_same_map_same_verdict(path, monkeypatch):
    # It would change the module `random` for all later tests.
    monkeypatch.setattr(in_process, "_tame_random", lambda: None)
    assignment = manifest_of(default_kit())
    grids = [maze.grid for maze in assignment.tasks[0].suite.mazes[:14]]
    project, suite = read_project(path, assignment, None), suite_of(grids)
    choice = project.choices["maze"]
    limits, files = assignment.settings.limits, {file: file.path for file in choice.files}
    runner = in_process.InProcess(files, choice.entry.path, suite.example_texts, limits)
    before = sys.getrecursionlimit(), list(sys.meta_path), time.sleep

    def essence(attempt):
        return attempt.verdict, attempt.run.events, attempt.run.returned, attempt.run.trace

    def run(maze):
        return judge(maze, runner.run(maze.grid, None).run)

    official = grade(project.hand_in, grids, diagnose=False).evidence["maze"].attempts
    assert [essence(run(maze)) for maze in suite.mazes] == list(map(essence, official))
    assert (sys.getrecursionlimit(), sys.meta_path, time.sleep) == before
    assert not {"explorer", "labyrinth", "compass"} & set(sys.modules)
