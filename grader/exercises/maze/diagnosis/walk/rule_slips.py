"""Finds the first wrong move of a run, and asks whether the marks or the decision were at fault."""

from collections.abc import Sequence

from grader.exercises.maze.conformance import Deviation, Rule, Visit, wrong_move
from grader.exercises.maze.diagnosis.facts import what_was_missed
from grader.exercises.maze.diagnosis.mistake import Mistake, Params, place
from grader.exercises.maze.diagnosis.trail import (
    chosen_side,
    describe_marks,
    early_visits,
    left_cells_out,
    sets_marks,
)
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import Ending
from reference.direction import START, Cell, Heading

MAX_STEPS = 1500


def walk_went_wrong(attempt: Attempt) -> bool:
    return (
        attempt.first_excess_walk is not None
        or attempt.run.ending in (Ending.STEP_BUDGET, Ending.ILLEGAL_STEP)
        or left_cells_out(attempt)
    )


def first_slip(attempt: Attempt) -> Mistake | None:
    """None if the walk did no harm, or went wrong in a way that no rule explains."""
    if not walk_went_wrong(attempt):
        return None
    first_mismarked: dict[Cell, Visit] = {}
    uses_marks = sets_marks(attempt)
    for visit in early_visits(attempt, MAX_STEPS):
        deviation = wrong_move(visit, attempt.run)
        side = chosen_side(visit, attempt)
        if deviation or side != visit.taken:
            misled = uses_marks and visit.ruling(visit.found) != visit.ruling(visit.due)
            if misled and visit.cell in first_mismarked:
                return _marking_slip(attempt, first_mismarked[visit.cell])
            return _decision_slip(attempt, visit, deviation) if deviation else None
        if visit.at_junction and any(map(visit.shortfall, visit.exits)):
            first_mismarked.setdefault(visit.cell, visit)
    return None


def at_visit(code: str, attempt: Attempt, visit: Visit, variant: str = "") -> Mistake:
    """A mistake that names the cell, the marks found there and the direction chosen."""
    params: Params = {"cell": place(visit.cell), "marks": describe_marks(visit, visit.found)}
    side = chosen_side(visit, attempt)
    if side is not None:
        params["direction"] = visit.heading.direction_to(side).name
    return Mistake(code, attempt, variant, params, visit.step)


def marking_fault(visit: Visit) -> str:
    """What is wrong with the marks that a visit to a junction leaves. Empty if nothing is."""
    lacking = [side for side in visit.exits if visit.shortfall(side) > 0]
    if not lacking:
        return "extra" if any(map(visit.shortfall, visit.exits)) else ""
    if any(visit.placed[side] for side in Heading if side not in (visit.entrance, visit.taken)):
        return "misplaced"
    if not any(visit.placed):
        return "none"
    if visit.entrance == visit.taken:
        return "turning"
    return "entrance" if visit.entrance in lacking else "exit"


def _marking_slip(attempt: Attempt, visit: Visit) -> Mistake:
    mistake = at_visit("wrong_marks", attempt, visit, marking_fault(visit))
    mistake.params["placed"] = describe_marks(visit, visit.placed)
    return mistake


def _decision_slip(attempt: Attempt, visit: Visit, deviation: Deviation) -> Mistake | None:
    rule, _ = visit.ruling(visit.due)
    # An Explorer that keeps count in its own memory leaves no marks to quote.
    if not sets_marks(attempt):
        visit = visit._replace(found=visit.due)
    if deviation is Deviation.STOPPED:
        return _early_stop(attempt, visit)
    if deviation is Deviation.WENT_ON:
        if attempt.run.ending is Ending.STEP_BUDGET:
            return at_visit("never_stops", attempt, visit, "rule")
        return at_visit("third_walk", attempt, visit, "went_on")
    passes_through = visit.taken not in (None, visit.entrance) and not any(visit.placed)
    if passes_through and visit.at_junction and sets_marks(attempt):
        return at_visit("missed_junction", attempt, visit, "here")
    match rule:
        case Rule.FOLLOW_PATH:
            return at_visit("needless_turn_back", attempt, visit, "path")
        case Rule.NEW_JUNCTION:
            return at_visit("needless_turn_back", attempt, visit, "new")
        case Rule.TURN_ROUND:
            return at_visit("no_turn_back", attempt, visit)
    if visit.taken == visit.entrance and _always_turns_round(attempt):
        return at_visit("needless_turn_back", attempt, visit, "known")
    return at_visit("no_fewest_marks", attempt, visit)


def _early_stop(attempt: Attempt, visit: Visit) -> Mistake | None:
    if visit.cell == START and visit.step:
        variant = "start"
    elif visit.at_junction and sets_marks(attempt):
        variant = "junction"
    else:
        return None
    mistake = at_visit("stopped_early", attempt, visit, variant)
    mistake.params.update(what_was_missed(attempt))
    return mistake


def _always_turns_round(attempt: Attempt) -> bool:
    return all(v.taken == v.entrance for v in decisions([attempt], Rule.FEWEST_MARKS))


def decisions(attempts: Sequence[Attempt], rule: Rule, limit: int = 150) -> list[Visit]:
    """The early visits at which `rule` applied and the Explorer walked on."""
    return [
        visit
        for attempt in attempts
        for visit in early_visits(attempt, limit)
        if visit.at_junction and visit.taken is not None and visit.ruling(visit.due)[0] is rule
    ]
