"""After three mazes on which the time ran out, the rest are not run."""

from collections.abc import Callable

from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.model.suite import SuiteMaze

MAX_TIME_OUTS = 3


def not_run(maze: SuiteMaze) -> Attempt:
    return Attempt(maze, Run(Ending.SKIPPED), Verdict.NOT_RUN, 0, False, False, None)


class TimeOuts:
    """Counts those of one hand-in."""

    left = MAX_TIME_OUTS

    def attempt(self, maze: SuiteMaze, run: Callable[[SuiteMaze], Attempt]) -> Attempt:
        attempt = run(maze) if self.left else not_run(maze)
        self.left -= attempt.verdict is Verdict.TIME_LIMIT
        return attempt
