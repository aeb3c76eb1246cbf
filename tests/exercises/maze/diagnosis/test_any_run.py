"""Whatever a hand-in does, the diagnosis comes to an end and can be put into words."""

import random
from dataclasses import replace

import pytest

from grader.exercises.maze.diagnosis.mistake import has_failed
from grader.exercises.maze.model.run import Ending
from grader.exercises.maze.rules import judge
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, load_specimens
from grader.model.finding import Severity
from grader.model.run import Failure
from tests.exercises.maze.diagnosis.trials import attempt, modest_mazes, specimen, trial_of

FAILURES = [
    Failure("IndexError", "list index out of range"),
    Failure("java.lang.ArrayIndexOutOfBoundsException", "Index -1 out of bounds for length 4"),
    Failure("", "9" * 5000),
    Failure("{kind}", "\ud800"),
    None,
]
TEXTS = [
    lambda text: text,
    lambda text: text[::-1],
    lambda text: text[: len(text) // 2],
    lambda text: text.replace(" ", "\ud800", 1),
    lambda text: text.replace("#", " "),
    lambda text: text.replace(" ", "#"),
    lambda text: text * 40,
    lambda text: "\n \n",
    lambda text: "",
]


def mangled(dice):
    """One of our Explorers, whose runs are cut short, end otherwise, or return other text."""
    make = specimen(dice.choice(load_specimens()).name, dice.choice(ORDERS))
    endings = dice.sample([*Ending, *[Ending.RETURNED] * 6, *[Ending.RAISED] * 3], 2)
    change, failure, share = dice.choice(TEXTS), dice.choice(FAILURES), dice.choice([0.2, 0.7, 1])

    def run_on(maze):
        run = attempt(make, maze).run
        if dice.random() < share:
            ending = dice.choice(endings)
            events = run.events[: dice.choice([None, None, 0, dice.randrange(40)])]
            run = replace(
                run,
                ending=ending,
                events=events + dice.choice([b"", b"", b"n", b"0", b"3"]),
                returned=change(run.returned or "") if ending is Ending.RETURNED else None,
                failure=None if ending is Ending.RETURNED else failure,
            )
        return judge(maze, run)

    return run_on


@pytest.mark.parametrize("seed", range(4))
def test_a_failure_always_gets_a_leading_mistake(seed):
    dice = random.Random(seed)
    for _ in range(100):
        mazes = dice.sample(modest_mazes()[:14], dice.randint(1, 6))
        mazes = [replace(maze, hidden=dice.random() < 0.2) for maze in mazes]
        result = trial_of(mangled(dice), mazes)
        severities = [finding.severity for finding in result.diagnosis.findings]
        assert (severities[:1] == [Severity.MISTAKE]) == any(map(has_failed, result.attempts))
        shown = {maze.name for maze in mazes if not maze.hidden} | {None, "counter-example"}
        assert {finding.case for finding in result.diagnosis.findings} <= shown
