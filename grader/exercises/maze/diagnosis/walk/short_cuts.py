"""Recognises an Explorer that heads for the nearest unknown cell."""

from collections.abc import Sequence
from dataclasses import replace

from grader.exercises.maze.diagnosis.clue import SAMPLE_SIZE, Clue, Detector
from grader.exercises.maze.diagnosis.facts import excess_walk
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.exercises.maze.model.attempt import Attempt, Verdict
from reference.direction import Cell
from reference.grid import Grid

_STEPS = 400


def takes_short_cuts(suspects: Sequence[Attempt]) -> Detector | None:
    sample = suspects[:SAMPLE_SIZE]
    return _short_cut if all(map(_short_cut, sample)) else None


def _short_cut(attempt: Attempt) -> Clue | None:
    """Between two new cells it never makes a detour, and still walks a path too often."""
    clue = excess_walk(attempt)
    if clue is None or attempt.verdict is not Verdict.RULE_BROKEN:
        return None
    cells = cells_stood_on(attempt, _STEPS)
    known = {cells[0]}
    last_new = 0
    for step, cell in enumerate(cells):
        if cell not in known:
            walks = step - last_new
            if _is_within(attempt.maze.grid, known, cells[last_new], cells[step - 1], walks - 2):
                return None
            known.add(cell)
            last_new = step
    all_done_before = len(known) == len(attempt.maze.grid.open_cells) and last_new < (
        clue.step or 0
    )
    return None if all_done_before else replace(clue, code="nearest_unknown", variant="")


def _is_within(grid: Grid, known: set[Cell], origin: Cell, goal: Cell, walks: int) -> bool:
    reached, rim = {origin}, {origin}
    for _ in range(walks):
        rim = {n for cell in rim for n in grid.neighbours(cell) if n in known} - reached
        reached |= rim
    return walks >= 0 and goal in reached
