"""Runs one of our own Explorers in this process. Never use it for a hand-in."""

from typing import Any, Protocol

from grader.config.limits import RunLimits
from grader.exercises.maze.model.run import Run
from grader.exercises.maze.referee.maze import InstrumentedMaze
from grader.languages.registry import language_of, part
from reference.grid import Grid


class Explorer(Protocol):
    def explore_maze(self, maze: Any) -> object: ...


def run_trusted(explorer: Explorer, grid: Grid, limits: RunLimits) -> Run:
    # Our Explorers are written in the same language as the grader.
    referee = part(language_of(__file__) or "", "in_process").LocalReferee
    run: Run = referee(InstrumentedMaze(grid, limits), grid, limits).run(explorer.explore_maze).run
    return run
