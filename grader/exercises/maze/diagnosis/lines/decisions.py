"""Finds the first wrong decision of each traced run: a turn, a mark or a stop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from grader.diagnosis.contrast import Choice
from grader.exercises.maze.conformance import Rule, Visit
from grader.exercises.maze.diagnosis.lines.weights import Steer
from grader.exercises.maze.diagnosis.tracing import TracedWalk
from grader.exercises.maze.diagnosis.trail import early_visits
from grader.exercises.maze.diagnosis.walk.rule_slips import marking_fault
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import Ending
from reference.direction import START, Cell, Direction

BY_MEMORY = ("onwards", "backwards")
"""The situations of a depth-first search."""
_STEPS_TO_TELL = 100
_GAVE_UP = (Ending.ILLEGAL_STEP, Ending.CALL_BUDGET, Ending.CPU_TIME, Ending.RAISED)


class Method(Enum):
    MARKS = auto()
    COUNTING = auto()
    """The sheet's rules, with the marks kept in its own memory."""
    DEPTH_FIRST = auto()


class JudgedVisit(NamedTuple):
    """What was due at one visit, and what was wrong."""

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
class Decision(Choice[TracedWalk]):
    choice: JudgedVisit


def choices(attempt: Attempt, limit: int, method: Method) -> list[JudgedVisit]:
    """Up to the first wrong move."""
    made = []
    is_search = method is Method.DEPTH_FIRST
    for choice in _depth_first(attempt, limit) if is_search else _by_rules(attempt, limit, method):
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


def method_of(attempts: Sequence[Attempt], *, uses_marks: bool) -> Method:
    """The one that the walks keep to for longer."""
    by_rules = Method.MARKS if uses_marks else Method.COUNTING
    rules, search = (
        sum(len(choices(attempt, _STEPS_TO_TELL, method)) for attempt in attempts)
        for method in (by_rules, Method.DEPTH_FIRST)
    )
    return (
        by_rules
        if (Steer.MARKING if uses_marks else Steer.NOT_MARKING) * rules >= search
        else Method.DEPTH_FIRST
    )


def first_wrong(made: Sequence[JudgedVisit]) -> JudgedVisit | None:
    """The wrong move, or the earlier visit whose marks have led to it."""
    if not made or made[-1].fault != "move":
        return None
    visit = made[-1].visit
    if visit.ruling(visit.found) != visit.ruling(visit.due):
        earlier = (each for each in made if each.fault and each.visit.cell == visit.cell)
        return next(earlier)
    return made[-1]


def decisions_of(execution: TracedWalk, method: Method) -> list[Decision]:
    steps = len(execution.steps) + (execution.is_complete or _is_stuck(execution))
    return [
        Decision(
            execution,
            choice.visit.step,
            execution.stretch(choice.visit.step),
            choice=choice,
            setting=choice.visit.at_junction,
            situation=choice.situation,
            taken=choice.taken,
            allowed=choice.allowed,
            is_wrong_step=choice.fault == "move",
        )
        for choice in choices(execution.attempt, steps, method)
    ]


def _is_stuck(execution: TracedWalk) -> bool:
    return len(execution.steps) == execution.attempt.walks


def _by_rules(attempt: Attempt, limit: int, method: Method) -> Iterator[JudgedVisit]:
    uses_marks = method is Method.MARKS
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
        yield JudgedVisit(visit, situation, allowed, marking_fault(visit) if is_mismarked else "")


def _depth_first(attempt: Attempt, limit: int) -> Iterator[JudgedVisit]:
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
        yield JudgedVisit(visit._replace(found=visit.due), BY_MEMORY[not new], frozenset(allowed))
