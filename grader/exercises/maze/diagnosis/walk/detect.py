"""Names the mistake behind walks that go wrong."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from grader.exercises.maze.conformance import USED_UP, Rule, Visit
from grader.exercises.maze.diagnosis.facts import excess_walk
from grader.exercises.maze.diagnosis.mistake import (
    SAMPLE_SIZE,
    Cause,
    Detector,
    Mistake,
    cause_of,
    has_failed,
    most_common,
)
from grader.exercises.maze.diagnosis.trail import cells_stood_on, sets_marks
from grader.exercises.maze.diagnosis.walk import patterns
from grader.exercises.maze.diagnosis.walk.rule_slips import decisions, first_slip, walk_went_wrong
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from reference.direction import Cell
from reference.grid import Grid

WALK_SYMPTOMS = frozenset(
    {"never_stops", "third_walk", "stopped_early", "hit_wall", "wrong_map", "stuck"}
)
_cause = partial(cause_of, explains=WALK_SYMPTOMS)
_STEPS = 400


def dead_end_cause(attempts: Sequence[Attempt]) -> Cause | None:
    failed = [attempt for attempt in attempts if has_failed(attempt)]
    return cause_of(
        patterns.fails_at_dead_ends(attempts), failed, WALK_SYMPTOMS | {"crash", "too_slow"}
    )


def walk_cause(attempts: Sequence[Attempt]) -> Cause | None:
    failed = list(filter(has_failed, attempts))[:SAMPLE_SIZE]
    if all(map(patterns.misses_the_end, failed)):
        return _cause(patterns.misses_the_end, failed)
    suspects = [attempt for attempt in attempts if walk_went_wrong(attempt)]
    if not suspects:
        return None
    marking = [attempt for attempt in attempts if sets_marks(attempt)]
    if not marking:
        return _cause_without_marks(attempts, suspects)
    slip = _usual_slip(suspects)
    sample = suspects[:SAMPLE_SIZE]
    if (slip and slip.mistake.entry == "wrong_marks_none") or not all(map(sets_marks, sample)):
        overlooks = patterns.overlooks_junctions(marking[:SAMPLE_SIZE] + marking[-2:])
        if cause := _cause(overlooks, suspects):
            return cause
    if slip and slip.mistake.code == "wrong_marks":
        return slip
    return (
        _cause(patterns.walks_the_count(suspects), suspects)
        or _cause(patterns.follows_a_wall(suspects), sample)
        or slip
    )


def _cause_without_marks(attempts: Sequence[Attempt], suspects: list[Attempt]) -> Cause | None:
    """It may keep its own memory, so the sheet's rules are quoted only if it mostly obeys them."""
    slip = _usual_slip(suspects)
    wall = _cause(patterns.follows_a_wall(suspects), suspects[:SAMPLE_SIZE])
    # A wall follower knows when it is round; what never ends anywhere has lost its marks.
    never_ends = all(attempt.run.ending is Ending.STEP_BUDGET for attempt in attempts)
    if wall and not (never_ends and len(attempts) > 1):
        return wall
    if cause := _cause(takes_short_cuts(suspects), suspects):
        return cause
    if slip and not wall and _obeys_the_other_rules(slip.mistake, suspects[:SAMPLE_SIZE]):
        return slip
    if slip and slip.mistake.entry == "needless_turn_back_path":
        return None  # Marks would not have helped there.
    endless = [attempt for attempt in suspects if attempt.run.ending is Ending.STEP_BUDGET]
    return _cause(_circles_without_marks, endless) if 2 * len(endless) > len(suspects) else None


def _usual_slip(suspects: Sequence[Attempt]) -> Cause | None:
    sample = suspects[:SAMPLE_SIZE]
    mistake = most_common(list(filter(None, map(first_slip, sample))), quorum=len(sample) / 2)
    return Cause(mistake, first_slip, WALK_SYMPTOMS) if mistake else None


def _obeys_the_other_rules(slip: Mistake, sample: Sequence[Attempt]) -> bool:
    if slip.code in ("never_stops", "stopped_early") or slip.entry == "third_walk_went_on":
        return True
    by_fewest = decisions(sample, Rule.FEWEST_MARKS)
    if slip.code == "no_turn_back":
        return bool(by_fewest) and all(map(_is_allowed, by_fewest))
    turns = decisions(sample, Rule.TURN_ROUND)
    if slip.code == "no_fewest_marks" and turns and all(map(_is_allowed, turns)):
        return all(v.taken is None or v.due[v.taken] < USED_UP for v in by_fewest)
    return False


def _is_allowed(visit: Visit) -> bool:
    return visit.taken in visit.ruling(visit.due)[1]


def _circles_without_marks(attempt: Attempt) -> Mistake | None:
    if attempt.run.ending is not Ending.STEP_BUDGET or sets_marks(attempt):
        return None
    return Mistake(
        "no_marks", attempt, "circles", {"walks": attempt.walks}, attempt.first_excess_walk
    )


def takes_short_cuts(suspects: Sequence[Attempt]) -> Detector | None:
    sample = suspects[:SAMPLE_SIZE]
    return _short_cut if all(map(_short_cut, sample)) else None


def _short_cut(attempt: Attempt) -> Mistake | None:
    """Between two new cells it never makes a detour, and still walks a path too often."""
    mistake = excess_walk(attempt)
    if mistake is None or attempt.verdict is not Verdict.RULE_BROKEN:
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
        mistake.step or 0
    )
    return None if all_done_before else replace(mistake, code="nearest_unknown", variant="")


def _is_within(grid: Grid, known: set[Cell], origin: Cell, goal: Cell, walks: int) -> bool:
    reached, rim = {origin}, {origin}
    for _ in range(walks):
        rim = {n for cell in rim for n in grid.neighbours(cell) if n in known} - reached
        reached |= rim
    return walks >= 0 and goal in reached
