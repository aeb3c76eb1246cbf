"""Finds out what a suite makes of one known Explorer, under each order of trying the exits."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.config.settings import Settings
from grader.model.attempt import Attempt, Verdict
from grader.model.suite import Suite
from grader.mutation.catalogue import ORDERS, Order, Specimen
from grader.mutation.trial import run_trusted
from grader.scoring.rules import judge


@dataclass(frozen=True)
class Outcome:
    specimen: Specimen
    losses: dict[Order, Attempt | None]
    """The first attempt that cost points, or None for full marks."""

    @property
    def misjudged(self) -> list[Order]:
        """The orders under which a faulty Explorer gets full marks, or a correct one does not."""
        correct = self.specimen.correct
        return [order for order, loss in self.losses.items() if (loss is None) != correct]

    @property
    def caught_only_in_hiding(self) -> bool:
        """Public mazes run first, so a first loss on a hidden maze means none on a public one."""
        return any(loss is not None and loss.maze.hidden for loss in self.losses.values())


def examine(
    specimen: Specimen, settings: Settings, suite: Suite, orders: Iterable[Order] = ORDERS
) -> Outcome:
    return Outcome(
        specimen, {order: _first_loss(specimen, order, settings, suite) for order in orders}
    )


def _first_loss(
    specimen: Specimen, order: Order, settings: Settings, suite: Suite
) -> Attempt | None:
    for maze in suite.mazes:
        run = run_trusted(specimen.make(order), maze.grid, settings.limits.on(maze.grid))
        attempt = judge(maze, run)
        if attempt.verdict is not Verdict.PASSED:
            return attempt
    return None
