import json
import tomllib
from functools import cache
from pathlib import Path

import pytest

from tests.support.grading import default_suite
from tests.support.intake import collect_hand_ins

ROOT = Path(__file__).parents[2]
STUDENTS = tomllib.loads((ROOT / "tests/data/explorers/sample_class.toml").read_text("utf-8"))
RELEASED = json.loads((ROOT / "tests/data/releases/bb29e49/sample-class.json").read_bytes())


@cache
def hand_ins():
    return {each.id: each for each in collect_hand_ins(ROOT / "submissions")}


def is_tree(grid):
    return grid.path_count == len(grid.open_cells) - 1


def has_no_dead_end(grid):
    return all(len(grid.neighbours(cell)) > 1 for cell in grid.open_cells)


def has_no_unseen_wall(grid):
    inside = ((x, y) for x in range(1, grid.width - 1) for y in range(1, grid.height - 1))
    return all(map(grid.neighbours, inside))


# Worked out from each mistake and the floor plan alone.
PASSES_EXACTLY_IF = {
    "jonas": lambda grid: grid.rows == grid.rows[::-1],
    "leon": lambda grid: grid.width == grid.height,
    "noah": has_no_unseen_wall,
    "quentin": has_no_dead_end,
}
PASSES_EVERY_TREE = {"greta", "hugo", "olga"}


def test_every_student_has_expectations():
    assert set(hand_ins()) == set(STUDENTS)


@pytest.mark.parametrize("name", STUDENTS)
@pytest.mark.sampled
def test_a_student_gets_the_verdicts_and_the_leading_finding(name, grade):
    expected, result = STUDENTS[name], grade(hand_ins()[name])
    assert (result.status, result.language) == ("graded", expected["language"])
    assert {maze.verdict for maze in result.cases} == set(expected["verdicts"])
    assert (result.score == 100) == expected["correct"]
    assert next((finding.code for finding in result.findings), None) == expected.get("finding")
    assert any(finding.severity == "mistake" for finding in result.findings) != expected["correct"]

    walked = " ".join(f"{maze.verdict}:{maze.steps}" for maze in result.cases)
    assert {"score": result.score, "digest": result.digest, "mazes": walked} == RELEASED[name]

    passed = {maze.name for maze in result.cases if maze.verdict == "passed"}
    mazes = default_suite().mazes
    if name in PASSES_EXACTLY_IF:
        assert passed == {maze.name for maze in mazes if PASSES_EXACTLY_IF[name](maze.grid)}
    if name in PASSES_EVERY_TREE:
        assert passed >= {maze.name for maze in mazes if is_tree(maze.grid)} != set()
