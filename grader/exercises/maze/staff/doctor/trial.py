"""Runs one of our own Explorers in this process. Never use it for a hand-in."""

from typing import Any, Protocol

from grader.exercises.maze.languages.python.in_process.referee import LocalReferee
from grader.exercises.maze.model.limits import RunLimits
from grader.exercises.maze.model.run import Run
from grader.exercises.maze.referee.maze import InstrumentedMaze
from reference.grid import Grid


class Explorer(Protocol):
    def explore_maze(self, maze: Any) -> object: ...


def run_trusted(explorer: Explorer, grid: Grid, limits: RunLimits) -> Run:
    referee = LocalReferee(InstrumentedMaze(grid, limits), grid, limits)
    return referee.run(explorer.explore_maze).run
