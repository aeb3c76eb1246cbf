"""Views of a run's walk that several detectors need."""

from collections.abc import Iterator
from itertools import accumulate, islice

from grader.exercises.maze.conformance import Marks, Visit, visits
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import MARK_EVENTS, WALK_EVENTS, WALL_HIT_EVENTS, Ending
from reference.direction import START, START_HEADING, Cell, Direction, Heading
from reference.grid import OPEN

HEADINGS = tuple(Heading)
OFFSETS = tuple(heading.step((0, 0)) for heading in Heading)
_DX = {byte: dx for byte, (dx, _) in zip(WALK_EVENTS, OFFSETS, strict=True)}
_DY = {byte: dy for byte, (_, dy) in zip(WALK_EVENTS, OFFSETS, strict=True)}


def cells_stood_on(attempt: Attempt, walks: int | None = None) -> list[Cell]:
    """Entry n is where the agent stood after n walks."""
    moves = attempt.run.moves[:walks]
    xs = accumulate(map(_DX.__getitem__, moves), initial=START[0])
    ys = accumulate(map(_DY.__getitem__, moves), initial=START[1])
    return list(zip(xs, ys, strict=True))


def headings(attempt: Attempt, walks: int | None = None) -> list[Heading]:
    """Entry n is where the agent faced after n walks."""
    return [START_HEADING, *(HEADINGS[WALK_EVENTS.index(m)] for m in attempt.run.moves[:walks])]


def last_cell(attempt: Attempt) -> Cell:
    north, east, south, west = map(attempt.run.events.count, WALK_EVENTS)
    return START[0] + east - west, START[1] + south - north


def left_cells_out(attempt: Attempt) -> bool:
    """It returned too soon. Cells that it only passed by count if its map lacks them."""
    if attempt.verdict is not Verdict.WRONG_MAP:
        return attempt.verdict is Verdict.UNEXPLORED
    drawn = attempt.drawn.count(OPEN)
    return drawn < len(attempt.maze.grid.open_cells) and len({*cells_stood_on(attempt)}) <= drawn


def early_visits(attempt: Attempt, limit: int) -> Iterator[Visit]:
    return islice(visits(attempt.maze.grid, attempt.run), limit)


def sets_marks(attempt: Attempt) -> bool:
    return any(byte in attempt.run.events for byte in MARK_EVENTS)


def fatal_wall(attempt: Attempt) -> Heading | None:
    """The side on which the wall stood that ended the run."""
    if attempt.run.ending is not Ending.ILLEGAL_STEP:
        return None
    events = attempt.run.events
    last_hit = max(map(events.rfind, WALL_HIT_EVENTS))
    if last_hit <= max(map(events.rfind, WALK_EVENTS)):
        return None
    return HEADINGS[WALL_HIT_EVENTS.index(events[last_hit])]


def chosen_side(visit: Visit, attempt: Attempt) -> Heading | None:
    """Where it walked from here, or tried to."""
    return fatal_wall(attempt) if visit.taken is None else visit.taken


def describe_marks(visit: Visit, marks: Marks) -> str:
    """As the agent sees them: `LEFT 0, RIGHT 1, BACK 1`."""
    sides = ((direction, visit.heading.turned(direction)) for direction in Direction)
    return ", ".join(f"{d.name} {marks[side]}" for d, side in sides if side in visit.exits)
