"""A student learns the verdict of a hidden maze and nothing else."""

from dataclasses import replace

import pytest

from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.rules import judge
from grader.exercises.maze.staff.doctor.catalogue import load_specimens
from grader.model.run import Failure, Location
from tests.exercises.maze.diagnosis.trials import (
    as_maze,
    attempt,
    default_mazes,
    modest_mazes,
    plan,
    specimen,
    trial,
    trial_of,
)

PUBLIC = [as_maze(plan(".../#.#"), "public")]


def hidden(*names):
    mazes = [maze for maze in default_mazes() if maze.name in names]
    return [as_maze(maze.grid, f"secret-{n}", hidden=True) for n, maze in enumerate(mazes)]


def seen_by_student(result):
    findings = [replace(finding, revealed=None) for finding in result.diagnosis.findings]
    return findings, result.diagnosis.counter_example, result.probes


@pytest.mark.parametrize("name", [found.name for found in load_specimens() if not found.correct])
def test_other_hidden_mazes_with_the_same_verdicts_change_nothing_for_the_student(name):
    real = trial(specimen(name), PUBLIC + hidden("knot", "braid-small", "rooms"))
    other = plan("......./#.#.#.#")
    swapped = {
        a.maze.name: replace(
            a, maze=as_maze(other, "other", True), run=Run(a.run.ending, b"E", "?"), walks=1
        )
        for a in real.attempts
        if a.maze.hidden
    }
    disguised = trial_of(
        lambda maze: swapped.get(maze.name) or attempt(specimen(name), maze),
        [attempt.maze for attempt in real.attempts],
    )
    assert seen_by_student(disguised) == seen_by_student(real)


def test_a_mistake_that_only_hidden_mazes_catch_is_shown_on_a_maze_of_the_pool():
    result = trial(specimen("no_turn_round"), PUBLIC + hidden("braid-large"))
    assert (result.lead.code, result.lead.case) == ("no_turn_back", "counter-example")
    assert result.diagnosis.counter_example.attempt in result.probes


def test_what_a_hand_in_says_on_a_hidden_maze_reaches_staff_alone():
    def run_on(maze):
        if not maze.hidden:
            return attempt(specimen("by_the_sheet"), maze)
        failure, trace = Failure("Smuggled", "smuggled"), (Location("smuggled.py", 61),)
        return judge(maze, Run(Ending.RAISED, failure=failure, trace=trace, output="smuggled"))

    result = trial_of(run_on, [*modest_mazes()[:3], *hidden("braid-large")])
    assert result.codes == ["hidden_failure"]
    assert "smuggled" not in repr(seen_by_student(result)).lower()
    assert 'On the maze "secret-0", your program crashes with Smuggled' in (
        result.lead.revealed.message.text("en")
    )


@pytest.mark.parametrize(("points", "codes"), [(10, []), (90, ["hidden_failure"])])
def test_another_kind_of_hidden_failure_is_named_if_it_cost_more(points, codes):
    def run_on(maze):
        return attempt(specimen("wall_follower" if maze.hidden else "dots_for_paths"), maze)

    mazes = [replace(PUBLIC[0], points=100 - points), replace(hidden("hall")[0], points=points)]
    result = trial_of(run_on, mazes)
    assert result.codes == ["wrong_symbols", *codes]
    assert [f.revealed.case for f in result.diagnosis.findings if f.revealed] == ["secret-0"][
        : len(codes)
    ]
