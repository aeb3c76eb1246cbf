"""Holds a run against the sheet's four rules. It checks a walk, and makes none."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from grader.exercises.maze.model.run import MARK_EVENTS, WALK_EVENTS, Ending, Run
from reference.direction import START, START_HEADING, Cell, Heading
from reference.grid import Grid, path_between

Marks = tuple[int, ...]
"""The marks on a cell's four sides, indexed by `Heading`."""

Sides = tuple[Heading, ...]

NO_MARKS: Marks = (0, 0, 0, 0)
USED_UP = 2
"""No rule tells two marks from more."""

_STAY = re.compile(b"([^%b]*+)(.?)" % WALK_EVENTS, re.DOTALL)
_HEADING_OF_WALK = {bytes([byte]): h for byte, h in zip(WALK_EVENTS, Heading, strict=True)}
_OPPOSITE = (Heading.SOUTH, Heading.WEST, Heading.NORTH, Heading.EAST)


class Rule(IntEnum):
    """1 to 4 are the sheet's numbers."""

    FOLLOW_PATH = 0
    NEW_JUNCTION = 1
    TURN_ROUND = 2
    STOP = 3
    FEWEST_MARKS = 4


class Deviation(StrEnum):
    WRONG_EXIT = "wrong_exit"
    STOPPED = "stopped"
    WENT_ON = "went_on"
    MISSING_MARK = "missing_mark"
    EXTRA_MARK = "extra_mark"


@dataclass(frozen=True)
class Departure:
    junction: Cell
    """Under `Rule.FOLLOW_PATH` it is the cell of a path."""
    step: int
    """How many walks came before it."""
    marks: Marks
    """What the Explorer found there on arriving."""
    rule: Rule
    deviation: Deviation
    heading: Heading
    """Where the agent looked on arriving."""
    taken: Heading | None
    """The exit that it left by."""


class Visit(NamedTuple):
    """One stay in a cell. Marks are counted at junctions only."""

    step: int
    cell: Cell
    heading: Heading
    exits: Sides
    taken: Heading | None
    due: Marks = NO_MARKS
    """The marks that the sheet would have left here, given the walk so far."""
    found: Marks = NO_MARKS
    """The marks that the Explorer had left here."""
    placed: Marks = NO_MARKS

    @property
    def entrance(self) -> Heading:
        return _OPPOSITE[self.heading]

    @property
    def at_junction(self) -> bool:
        return len(self.exits) >= 3

    def ruling(self, marks: Marks) -> tuple[Rule, Sides]:
        """The rule that applies on finding `marks`, and the exits that it allows."""
        return _ruling(self.exits, _OPPOSITE[self.heading], marks)

    def shortfall(self, side: Heading) -> int:
        """The marks that `side` lacks on leaving. Negative where it has too many."""
        due = self.due[side] + (side == self.entrance) + (side == self.taken)
        return min(due, USED_UP) - min(self.found[side] + self.placed[side], USED_UP)

    def departure(self, deviation: Deviation) -> Departure:
        rule, _ = self.ruling(self.due)
        return Departure(
            self.cell, self.step, self.found, rule, deviation, self.heading, self.taken
        )


@lru_cache(maxsize=4096)
def _ruling(exits: Sides, entrance: Heading, marks: Marks) -> tuple[Rule, Sides]:
    onward = tuple(side for side in exits if side != entrance)
    if len(exits) < 3:
        return Rule.FOLLOW_PATH, onward or (entrance,)
    if not any(marks[side] for side in exits):
        return Rule.NEW_JUNCTION, onward
    if not marks[entrance]:
        return Rule.TURN_ROUND, (entrance,)
    counts = {side: marks[side] + (side == entrance) for side in exits}
    fewest = min(counts.values())
    if fewest >= USED_UP:
        return Rule.STOP, ()
    return Rule.FEWEST_MARKS, tuple(side for side in exits if counts[side] == fewest)


def first_departure(grid: Grid, run: Run) -> Departure | None:
    """None if walk and marks follow the sheet, for as long as the run lasted."""
    first_surplus: dict[Cell, Visit] = {}
    for visit in visits(grid, run, only_choices=True):
        deviation = wrong_move(visit, run)
        misled = visit.found != visit.due and visit.ruling(visit.found) != visit.ruling(visit.due)
        if deviation or misled:
            if only_the_ending_differs(grid, run, visit.step):
                return None
            if misled and visit.cell in first_surplus:
                return first_surplus[visit.cell].departure(Deviation.EXTRA_MARK)
        if deviation:
            return visit.departure(deviation)
        if visit.at_junction and visit.taken is not None:
            shortfalls = [visit.shortfall(side) for side in visit.exits]
            if max(shortfalls) > 0:
                return visit.departure(Deviation.MISSING_MARK)
            if min(shortfalls) < 0:
                first_surplus.setdefault(visit.cell, visit)
    return None


def wrong_move(visit: Visit, run: Run) -> Deviation | None:
    """Judges the move alone, by the marks that should be there."""
    rule, allowed = visit.ruling(visit.due)
    if visit.taken is None:
        chose_to_stop = run.ending in (Ending.RETURNED, Ending.NOT_A_STRING)
        return Deviation.STOPPED if chose_to_stop and rule is not Rule.STOP else None
    if rule is Rule.STOP:
        return Deviation.WENT_ON
    return None if visit.taken in allowed else Deviation.WRONG_EXIT


def only_the_ending_differs(grid: Grid, run: Run, step: int) -> bool:
    """After `step` walks all is done but for the start corridor, where the run soon ends.

    The sheet neither asks for the walk home nor forbids it, and the marks there are one short.
    """
    corridor = grid.start_corridor
    if len(run.moves) > step + len(corridor) or step < grid.path_count:
        return False
    paths = [path_between(a.cell, b.cell) for a, b in pairwise(visits(grid, run))]
    walked = Counter(paths[:step])
    return (
        len(walked) == grid.path_count
        and all(times >= 2 or path in corridor for path, times in walked.items())
        and corridor.issuperset(paths[step:])
    )


def visits(grid: Grid, run: Run, *, only_choices: bool = False) -> Iterator[Visit]:
    """Every stay of the run, in order. The last one has no exit taken.

    `only_choices` leaves out those where it just follows a path.
    """
    exits_at = _exits(grid)
    cell, heading = START, START_HEADING
    marks_at: dict[Cell, tuple[Marks, Marks]] = {}
    for step, stay in enumerate(_STAY.finditer(run.events)):
        exits = exits_at[cell]
        taken = _HEADING_OF_WALK.get(stay[2])
        if taken not in exits:
            taken = None
        if len(exits) < 3:
            if not only_choices or taken is None or taken is _OPPOSITE[heading]:
                yield Visit(step, cell, heading, exits, taken)
        else:
            due, found = marks_at.get(cell, (NO_MARKS, NO_MARKS))
            placed = tuple(map(stay[1].count, MARK_EVENTS))
            yield Visit(step, cell, heading, exits, taken, due, found, placed)
            now_due = list(due)
            now_due[_OPPOSITE[heading]] += 1
            if taken is not None:
                now_due[taken] += 1
            marks_at[cell] = tuple(now_due), tuple(map(int.__add__, found, placed))
        if taken is None:
            return
        cell, heading = taken.step(cell), taken


class _Exits(dict[Cell, Sides]):
    """Filled on demand, since most checks end after a few cells."""

    def __init__(self, grid: Grid) -> None:
        self._open = grid.open_cells

    def __missing__(self, cell: Cell) -> Sides:
        exits = self[cell] = tuple(side for side in Heading if side.step(cell) in self._open)
        return exits


_exits = lru_cache(maxsize=128)(_Exits)
