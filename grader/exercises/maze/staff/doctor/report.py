"""`grade doctor --suite`: what a suite makes of each known Explorer, in each order of exits."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import click

from grader.config.settings import Settings
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.rules import judge, points
from grader.exercises.maze.staff.doctor.catalogue import (
    ORDERS,
    Order,
    Specimen,
    load_specimens,
    run_trusted,
)
from grader.model.result import MAX_SCORE
from grader.scoring.score import total

_WIDTH = 79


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


def check_suite(settings: Settings, suite: Suite) -> bool:
    """True if every faulty Explorer loses points and every correct one gets full marks."""
    specimens = load_specimens()
    _say(
        f"Trying {len(specimens)} known Explorers on {len(suite.mazes)} "
        f"maze{'s' * (len(suite.mazes) != 1)}, under each of the {len(ORDERS)} orders of LEFT, "
        "AHEAD and RIGHT."
    )
    # With a pass mark of 0 everyone passes, which is no news.
    bar = settings.scoring.pass_mark or MAX_SCORE
    outcomes = [examine(specimen, settings, suite, bar) for specimen in specimens]
    faulty = [outcome for outcome in outcomes if not outcome.specimen.correct]
    correct = [outcome for outcome in outcomes if outcome.specimen.correct]
    caught = [outcome for outcome in faulty if not outcome.misjudged]
    wronged = [outcome for outcome in correct if outcome.misjudged]

    _section(
        "These mistakes get full marks:",
        [_let_through(outcome, settings) for outcome in faulty if outcome.misjudged],
    )
    _section("These correct Explorers lose points:", [_wronged(outcome) for outcome in wronged])
    _section(
        "Note: only hidden mazes are sure to catch these, so a self-check can miss them:",
        [_line(outcome) for outcome in caught if outcome.caught_only_in_hiding],
    )
    _section(
        f"Note: these lose points, but can still reach the pass mark of {bar:g}:",
        [_line(o, f"Up to {o.best_score:g} points.") for o in caught if o.best_score >= bar],
    )
    click.echo()
    _say(f"{len(caught)} of {len(faulty)} faulty Explorers always lose points.")
    _say(f"{len(correct) - len(wronged)} of {len(correct)} correct Explorers get full marks.")
    return len(caught) == len(faulty) and not wronged


def _let_through(outcome: Outcome, settings: Settings) -> str:
    orders = [trial.order for trial in outcome.misjudged]
    details = []
    if len(orders) < len(ORDERS):
        example = ", ".join(direction.name for direction in orders[0])
        details.append(f"Under {len(orders)} of the {len(ORDERS)} orders, such as {example}.")
    if not (settings.scoring.map and settings.scoring.rule):
        details.append("In [scoring], map or rule is 0.")
    else:
        details.append(f"Add {outcome.specimen.caught_by}.")
    return _line(outcome, " ".join(details))


def _wronged(outcome: Outcome) -> str:
    loss = outcome.misjudged[0].first_loss
    assert loss is not None
    return _line(outcome, f"First on {loss.maze.name}: {loss.verdict}.")


def _line(outcome: Outcome, detail: str = "") -> str:
    return f"{outcome.specimen.name}: {outcome.specimen.description}. {detail}"


def _section(heading: str, lines: Sequence[str]) -> None:
    if lines:
        click.echo()
        _say(heading)
    for line in lines:
        click.echo(textwrap.fill(line, _WIDTH, initial_indent="  ", subsequent_indent="    "))


def _say(text: str) -> None:
    click.echo(textwrap.fill(text, _WIDTH))
