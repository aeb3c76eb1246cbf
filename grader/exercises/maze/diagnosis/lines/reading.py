"""Chooses the reading of a program's position and heading under which the least is wrong."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import gcd
from typing import Any

from grader.exercises.maze.diagnosis.lines.belief import (
    find_position,
    heading_candidates,
    is_named_the_other_way,
)
from grader.exercises.maze.diagnosis.lines.by_moves import by_moves, by_spelling, steering_track
from grader.exercises.maze.diagnosis.lines.reckoning import Compass, Reckoning
from grader.exercises.maze.diagnosis.lines.tracks import Track, changing_variables, tracks
from grader.exercises.maze.diagnosis.lines.weights import Cost, Fit
from grader.exercises.maze.diagnosis.map.cells import returned_rows
from grader.exercises.maze.diagnosis.map.shape import drawn_floor
from grader.exercises.maze.diagnosis.tracing import TracedWalk
from grader.exercises.maze.diagnosis.trail import HEADINGS, OFFSETS
from reference.direction import Cell


def reckon(executions: Sequence[TracedWalk], earlier: Reckoning | None = None) -> Reckoning:
    """With an `earlier` one, of much the same runs, it looks at the same variables."""
    found = filter(None, (earlier.position, earlier.heading)) if earlier else ()
    known = list(dict.fromkeys(variable for track in found for variable in track.variables))
    all_tracks = tracks(executions, known or changing_variables(executions))
    position = find_position(executions, all_tracks)
    candidates = heading_candidates(executions, all_tracks, position)
    orders = _orders(position, executions)
    for candidate in candidates:
        if vectors := list(_as_vector(executions, orders, candidate)):
            # Another start, with x and y exchanged, looks just like left and right exchanged.
            return min(
                vectors, key=lambda r: (not r.is_flawless, orders[r.position], not r.starts_south)
            )
    readings = []
    for candidate in candidates:
        fitted = [_fitted(Reckoning(executions, order, candidate)) for order in orders]
        # How well the turns fit tells a heading from other variables, not one order from the other.
        misfit = min(each.misfit for each in fitted)
        if misfit <= Fit.MAX_MISFIT and any(each.has_evidence for each in fitted):
            for reading in fitted:
                cost = reading.faults(reading.compass or {}) + orders[reading.position]
                cost += Cost.DERIVED * reading.is_derived
                # Any mirrored map is also a rotated one with x and y exchanged.
                if reading.position and is_named_the_other_way(*reading.position.labels):
                    cost += Cost.AGAINST_NAMES * (not reading.starts_south)
                readings.append((cost, misfit, _as_used(reading, candidate)))
    if steering := position and steering_track(executions, position):
        is_fitted = bool(readings)
        least = min((misfit for _, misfit, _ in readings), default=0)
        for pair, cost in orders.items():
            plain = Reckoning(executions, pair, steering)
            if read := by_spelling(plain) or (None if is_fitted else by_moves(plain)):
                readings.append(
                    (
                        read.faults(read.compass or {}) + cost + Cost.DERIVED * read.is_derived,
                        least,
                        read,
                    )
                )
    best = min(readings, key=lambda each: each[0] + Cost.MISFIT * each[1], default=None)
    return best[2] if best else Reckoning(executions, position)


def _as_vector(
    executions: Sequence[TracedWalk], positions: Iterable[Track | None], heading: Track
) -> Iterator[Reckoning]:
    for position, order in product(positions, (1, -1)):
        compass: Compass = {o[::order]: each for o, each in zip(OFFSETS, HEADINGS, strict=True)}
        if (reading := Reckoning(executions, position, heading, compass)).is_the_step(order):
            yield reading


def _orders(position: Track | None, executions: Sequence[TracedWalk]) -> dict[Track | None, float]:
    """Either of the two may be the column. It counts as a fault if the maps show otherwise."""
    if position is None or len(set(position.labels)) == 1:
        return {position: 0}
    floors = list(map(_drawn_cells, executions))
    drawn = {
        order: sum(len(f.intersection(v)) for f, v in zip(floors, order.values, strict=True))
        for order in (position, _exchanged(position))
    }
    most = max(drawn.values())
    return {
        order: Cost.AGAINST_MAP * (cells < Fit.AS_DRAWN * most)
        + is_named_the_other_way(*order.labels)
        * (Cost.AGAINST_LETTERS if order.labels[0].lower().endswith("y") else Cost.AGAINST_NAMES)
        for order, cells in drawn.items()
    }


def _drawn_cells(execution: TracedWalk) -> set[Cell]:
    """In the returned map, or else in an array that has the oblong shape of the maze."""
    return drawn_floor(returned_rows(execution.attempt)) or stored_cells(execution)


def stored_cells(execution: TracedWalk) -> set[Cell]:
    """Those that differ from the last corner, in an array that has the oblong shape of the maze."""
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


def _fitted(reading: Reckoning) -> Reckoning:
    """With the best compass. A number that outgrows its circle is read by its remainder."""
    heading, readings = reading.heading, [reading]
    values: set[Any] = {update.after for update in reading.updates.values()}
    if heading and len(values) > len(HEADINGS) and all(type(value) is int for value in values):
        circle = len(HEADINGS) * gcd(*values)
        remainders = [[None if v is None else v % circle for v in run] for run in heading.values]
        readings.append(replace(reading, heading=replace(heading, values=remainders)))
    fitted = (replace(each, compass=min(each.compasses(), key=each.faults)) for each in readings)
    return min(fitted, key=lambda each: each.misfit)


def _as_used(reading: Reckoning, heading: Track) -> Reckoning:
    """A heading may grow without bound only if the program takes the remainder where it uses it."""
    moves = {(update.after, update.move) for update in reading.updates.values() if update.move}
    if len(moves) <= len(HEADINGS) or not reading.heading:
        return reading
    # Of the values with one remainder, the real one is that which the program moves rightly with.
    # Many number the directions from 1 to 4, so for 4 any move will do.
    raw, compass = replace(reading, heading=heading), reading.compass or {}
    moving = [
        (raw.updates[key].after, u.after)
        for key, u in reading.updates.items()
        if (u.after in compass and u.move == OFFSETS[compass[u.after]])
        or (raw.updates[key].after == len(HEADINGS) and u.move and any(u.move))
    ]
    real = {rest: value for value, rest in moving if (rest, rest) not in moving}
    return replace(raw, compass={real.get(v, v): h for v, h in compass.items()})
