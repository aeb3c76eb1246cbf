"""What `grade doctor --suite` prints."""

import textwrap
from collections.abc import Sequence

import click

from grader.config.settings import Settings
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, load_specimens
from grader.exercises.maze.staff.doctor.survey import Outcome, examine
from grader.model.result import MAX_SCORE

_WIDTH = 79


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
