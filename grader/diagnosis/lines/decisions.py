"""Finds the first wrong decision of each traced run: a turn, a mark or a stop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.diagnosis.lines.execution import Execution
from grader.diagnosis.lines.suspicion import Moment
from grader.diagnosis.trail import early_visits, sets_marks
from grader.diagnosis.walk.rule_slips import marking_fault
from grader.model.attempt import Attempt
from grader.model.run import Ending
from grader.scoring.conformance import Rule, Visit
from reference.direction import START, Cell, Direction

BY_MEMORY = ("onwards", "backwards")
"""The situations of a depth-first search."""
_GAVE_UP = (Ending.HIT_WALL, Ending.CALL_BUDGET, Ending.CPU_TIME, Ending.RAISED)


class Choice(NamedTuple):
    visit: Visit
    situation: str
    """Visits in the same situation call for the same lines."""
    allowed: frozenset[Direction | None]
    """None is to stop."""
    fault: str = ""
    """`move`, or what is wrong with the marks."""

    @property
    def taken(self) -> Direction | None:
        visit = self.visit
        return None if visit.taken is None else visit.heading.direction_to(visit.taken)


@dataclass(eq=False, kw_only=True)
class Decision(Moment):
    choice: Choice


def choices(attempt: Attempt, limit: int, *, by_the_sheet: bool) -> list[Choice]:
    """Up to the first wrong move."""
    made = []
    for choice in (_by_the_sheet if by_the_sheet else _depth_first)(attempt, limit):
        is_right = choice.taken in choice.allowed
        if choice.taken is None and attempt.run.ending in _GAVE_UP:
            is_right = is_right and attempt.run.ending is Ending.RAISED
        elif choice.taken is None and attempt.run.ending not in (
            Ending.RETURNED,
            Ending.NOT_A_STRING,
        ):
            break
        made.append(choice if is_right else choice._replace(fault="move"))
        if not is_right:
            break
    return made


def follows_the_sheet(attempts: Sequence[Attempt], limit: int = 200) -> bool:
    """Or else it searches depth first, by its own memory."""

    def agreement(by_the_sheet: bool) -> int:
        return sum(len(choices(a, limit, by_the_sheet=by_the_sheet)) for a in attempts)

    bonus = 1.5 if any(map(sets_marks, attempts)) else 0.99
    return bonus * agreement(True) >= agreement(False)


def first_wrong(made: Sequence[Choice]) -> Choice | None:
    """The wrong move, or the earlier visit whose marks have led to it."""
    if not made or made[-1].fault != "move":
        return None
    visit = made[-1].visit
    if visit.ruling(visit.found) != visit.ruling(visit.due):
        earlier = (each for each in made if each.fault and each.visit.cell == visit.cell)
        return next(earlier)
    return made[-1]


def decisions_of(execution: Execution, *, by_the_sheet: bool) -> list[Decision]:
    steps = len(execution.walks) + (execution.is_complete or _is_stuck(execution))
    return [
        Decision(execution, choice.visit.step, execution.stretch(choice.visit.step), choice=choice)
        for choice in choices(execution.attempt, steps, by_the_sheet=by_the_sheet)
    ]


def _is_stuck(execution: Execution) -> bool:
    return len(execution.walks) == execution.attempt.walks


def _by_the_sheet(attempt: Attempt, limit: int) -> Iterator[Choice]:
    uses_marks = sets_marks(attempt)
    for visit in early_visits(attempt, limit):
        rule, sides = visit.ruling(visit.due)
        directions = [visit.heading.direction_to(side) for side in sides]
        allowed = frozenset([*directions] if directions else [None])
        situation = rule.name
        if rule is Rule.FOLLOW_PATH:
            situation += f" {min(each.name for each in directions)}"
        elif rule is Rule.FEWEST_MARKS:
            situation += f" {min(visit.due[side] for side in sides)}"
        is_mismarked = uses_marks and visit.taken is not None and visit.at_junction
        yield Choice(visit, situation, allowed, marking_fault(visit) if is_mismarked else "")


def _depth_first(attempt: Attempt, limit: int) -> Iterator[Choice]:
    way: list[Cell] = [START]
    known = {START}
    for visit in early_visits(attempt, limit):
        if way[-2:-1] == [visit.cell]:
            way.pop()
        elif visit.cell not in known:
            way.append(visit.cell)
            known.add(visit.cell)
        new = [side for side in visit.exits if side.step(visit.cell) not in known]
        back = [side for side in visit.exits if [side.step(visit.cell)] == way[-2:-1]]
        allowed: set[Direction | None] = set(map(visit.heading.direction_to, new or back))
        if len(known) == len(attempt.maze.grid.open_cells):
            allowed.add(None)
        yield Choice(visit._replace(found=visit.due), BY_MEMORY[not new], frozenset(allowed))
