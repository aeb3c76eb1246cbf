"""Judges each change of a program's position and heading, by the reading with the fewest faults."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, product
from typing import NamedTuple

from grader.diagnosis.lines.belief import (
    Track,
    changing_variables,
    find_position,
    heading_candidates,
    tracks,
    true_steps,
)
from grader.diagnosis.lines.execution import Execution
from grader.diagnosis.map.cells import returned_rows
from grader.diagnosis.map.shape import drawn_floor
from grader.diagnosis.trail import HEADINGS, OFFSETS
from reference.direction import START_HEADING, Cell, Direction, Heading

Compass = dict[Hashable, Heading]
"""What each value of the program's heading stands for."""

_MAX_VALUES = 5
_UNKNOWN_VALUE = 0.3
"""What a turn counts as, beside a wrong one, if it starts from a value of no meaning."""
_MAX_MISFIT = 0.55


class Update(NamedTuple):
    """What one walk did to the program's variables."""

    before: Hashable
    direction: Direction
    after: Hashable
    move: Cell | None


@dataclass(frozen=True)
class Reckoning:
    executions: Sequence[Execution]
    position: Track | None
    heading: Track | None = None
    compass: Compass | None = None

    @cached_property
    def updates(self) -> dict[tuple[int, int], Update]:
        """By run and walk."""
        changes = self.position.changes if self.position else ()
        moves = {(run, step): (b[0] - a[0], b[1] - a[1]) for run, step, a, b in changes}
        turns = self.heading.changes if self.heading else ((*key, None, None) for key in moves)
        return {
            (run, step): Update(
                before,
                Direction(self.executions[run].walks[step - 1].direction),
                after,
                moves.get((run, step)),
            )
            for run, step, before, after in turns
        }

    @property
    def names(self) -> set[str]:
        found = filter(None, (self.position, self.heading))
        return {
            name for t in found for part in range(len(t.names)) for name in t.names_behind(part)
        }

    @cached_property
    def start(self) -> Hashable:
        return (
            next((v[0] for v in self.heading.values if v and v[0] is not None), None)
            if self.heading
            else None
        )

    def judged(self) -> Iterator[tuple[int, int, str, bool]]:
        """The run, the walk, `turn` or `move`, and whether that was right."""
        truth = list(map(true_steps, self.executions))
        lost: set[int] = set()
        for (run, step), update in self.updates.items():
            verdicts = _verdicts(update, self.compass) if self.compass else {}
            if not self.compass and run not in lost:
                # Without the heading, whatever follows a wrong move may just follow from it.
                verdicts = {"move": update.move == truth[run][step]}
                lost |= set() if verdicts["move"] else {run}
            if not self.executions[run].calls[step] and update.move == (0, 0):
                # It crashed, maybe before it came to these lines.
                verdicts = (
                    {"turn": verdicts.get("turn", True)} if update.before != update.after else {}
                )
            yield from ((run, step, kind, is_right) for kind, is_right in verdicts.items())

    def faults(self, compass: Compass) -> float:
        """How many different things would have to be wrong."""
        costs: dict[Hashable, float] = {}
        for update in self._distinct:
            verdicts = _verdicts(update, compass)
            if not verdicts:
                costs[update[:3]] = _UNKNOWN_VALUE
            elif not verdicts["turn"]:
                # If the move is right all the same, the value may well mean what it should.
                due = compass[update.before].turned(update.direction)
                works = update.after not in compass and update.move == OFFSETS[due]
                costs[update[:3]] = 2 if works else 1
            elif not verdicts.get("move", True):
                costs[update.after] = 1.2
        # A wrong start can seem to explain part of almost any fault, so it has to explain more.
        starts_wrong = compass.get(self.start) != START_HEADING
        cost = sum(costs.values())
        if self.start is None:
            return cost + 3
        return cost + starts_wrong * (1.1 if not cost else 2.3 if cost < 2 else 6)

    def compasses(self) -> Iterator[Compass]:
        # A value with which the program has moved by one cell is likelier to be a real one.
        counts = Counter(update.before for update in self._distinct)
        counts.update(u.after for u in self._distinct for _ in range(5 if u.move in OFFSETS else 1))
        values: list[Hashable] = [value for value, _ in counts.most_common(_MAX_VALUES)]
        values += [(..., never_seen) for never_seen in range(len(HEADINGS) - len(values))]
        return (dict(zip(each, HEADINGS, strict=True)) for each in permutations(values, 4))

    @cached_property
    def _distinct(self) -> set[Update]:
        return set(self.updates.values())

    @property
    def has_evidence(self) -> bool:
        """A few turns fit almost any variable."""
        turns = {u[:3] for u in self._distinct if u.direction is not Direction.AHEAD}
        fitting = [t for t in turns if _verdicts(Update(*t, None), self.compass or {}).get("turn")]
        return len(fitting) >= 3 or len(fitting) == len(turns) >= 2

    @property
    def misfit(self) -> float:
        """The share of the different turns that do not fit the compass."""
        turns = {u[:3]: _verdicts(u, self.compass or {}).get("turn") for u in self._distinct}
        counts = Counter(turns.values())
        return 1 - counts[True] / (len(turns) - (1 - _UNKNOWN_VALUE) * counts[None])


def _verdicts(update: Update, compass: Compass) -> dict[str, bool]:
    if (before := compass.get(update.before)) is None:
        return {}
    after = before.turned(update.direction)
    if compass.get(update.after) != after:
        return {"turn": False}
    return {"turn": True} | ({"move": update.move == OFFSETS[after]} if update.move else {})


def reckon(executions: Sequence[Execution], earlier: Reckoning | None = None) -> Reckoning:
    """With an `earlier` one, of much the same runs, it looks at the same variables."""
    found = filter(None, (earlier.position, earlier.heading)) if earlier else ()
    known = list(dict.fromkeys(variable for track in found for variable in track.variables))
    all_tracks = tracks(executions, known or changing_variables(executions))
    position = find_position(executions, all_tracks)
    orders = _orders(position, executions)
    readings = []
    for candidate, order in product(heading_candidates(executions, all_tracks, position), orders):
        reading = _wrapped(Reckoning(executions, order, candidate))
        compass = min(reading.compasses(), key=reading.faults)
        reading = replace(reading, compass=compass)
        if reading.misfit <= _MAX_MISFIT and reading.has_evidence:
            cost = reading.faults(compass) + orders[order] + 10 * reading.misfit
            readings.append((cost, reading))
    best = min(readings, key=lambda pair: pair[0], default=None)
    return best[1] if best else Reckoning(executions, position)


def _orders(position: Track | None, executions: Sequence[Execution]) -> dict[Track | None, float]:
    """Either of the two may be the column. It counts as a fault if the maps show otherwise."""
    if position is None or len(set(position.labels)) == 1:
        return {position: 0}
    floors = list(map(_drawn_cells, executions))
    drawn = {
        order: sum(len(f.intersection(v)) for f, v in zip(floors, order.values, strict=True))
        for order in (position, _exchanged(position))
    }
    return {order: 1.5 * (cells < 0.8 * max(drawn.values())) for order, cells in drawn.items()}


def _drawn_cells(execution: Execution) -> set[Cell]:
    """In the returned map, or else in an array that has the oblong shape of the maze."""
    if floor := drawn_floor(returned_rows(execution.attempt)):
        return floor
    grid = execution.attempt.maze.grid
    for history in execution.contents.values() if grid.width != grid.height else ():
        rows = history[-1].value
        if isinstance(rows, list) and rows and all(isinstance(r, list) and r for r in rows):
            cells = {
                (i, j) for j, r in enumerate(rows) for i, v in enumerate(r) if v != rows[-1][-1]
            }
            if (len(rows[0]), len(rows)) == (grid.width, grid.height):
                return cells
            if (len(rows), len(rows[0])) == (grid.width, grid.height):
                return {cell[::-1] for cell in cells}
    return set()


def _exchanged(position: Track) -> Track:
    values = [[value and value[::-1] for value in of_run] for of_run in position.values]
    return Track(position.variables[::-1], position.labels[::-1], position.phase, values)


def _wrapped(reading: Reckoning) -> Reckoning:
    """A heading may grow without bound, if the program takes the remainder wherever it uses it."""
    heading = reading.heading
    values = {update.after for update in reading.updates.values()}
    if not heading or len(values) <= len(HEADINGS) or any(type(v) is not int for v in values):
        return reading
    circle = 360 if all(isinstance(v, int) and v % 90 == 0 for v in values) else len(HEADINGS)
    remainders = [[None if v is None else v % circle for v in of_run] for of_run in heading.values]
    wrapped = replace(reading, heading=replace(heading, values=remainders))
    # A crash right after a walk may be what an unwrapped value did.
    moves = {(update.after, update.move) for update in wrapped.updates.values() if update.move}
    return wrapped if len(moves) <= len(HEADINGS) else reading
