"""Finds out what a suite makes of one known Explorer, under each order of trying the exits."""

from dataclasses import dataclass
from fractions import Fraction

from grader.config.settings import Settings
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.rules import judge, points
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, Order, Specimen
from grader.exercises.maze.staff.doctor.trial import run_trusted
from grader.model.result import MAX_SCORE
from grader.scoring.score import total


@dataclass(frozen=True)
class Trial:
    order: Order
    score: float
    """Exact if it reaches the bar. Below the bar, the mazes not yet run count as passed."""
    first_loss: Attempt | None


@dataclass(frozen=True)
class Outcome:
    specimen: Specimen
    trials: tuple[Trial, ...]

    @property
    def misjudged(self) -> list[Trial]:
        """The trials in which a faulty Explorer gets full marks, or a correct one does not."""
        correct = self.specimen.correct
        return [trial for trial in self.trials if (trial.score == MAX_SCORE) != correct]

    @property
    def best_score(self) -> float:
        return max(trial.score for trial in self.trials)

    @property
    def caught_only_in_hiding(self) -> bool:
        """Public mazes run first, so a first loss on a hidden maze means none on a public one."""
        return any(trial.first_loss and trial.first_loss.maze.hidden for trial in self.trials)


def examine(
    specimen: Specimen, settings: Settings, suite: Suite, bar: float = MAX_SCORE
) -> Outcome:
    """Each trial ends as soon as the Explorer cannot reach the score `bar` any more."""
    trials = (_try(specimen, order, settings, suite, bar) for order in ORDERS)
    return Outcome(specimen, tuple(trials))


def _try(specimen: Specimen, order: Order, settings: Settings, suite: Suite, bar: float) -> Trial:
    within_reach, first_loss = Fraction(MAX_SCORE), None
    for maze in suite.mazes:
        run = run_trusted(specimen.make(order), maze.grid, limits_on(settings.limits, maze.grid))
        attempt = judge(maze, run)
        # A course that gives points for the sheet's marks means other designs to lose those.
        if attempt.verdict is Verdict.PASSED and not specimen.uses_the_sheets_marks:
            continue
        if lost := maze.points - points(attempt, settings.scoring):
            within_reach -= lost
            first_loss = first_loss or attempt
            if total([within_reach]) < bar:
                break
    return Trial(order, total([within_reach]), first_loss)
