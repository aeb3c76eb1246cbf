"""Finds the variables that hold position and heading, by how their values follow the true walk."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

from grader.exercises.maze.diagnosis.lines.tracks import MAX_PARTS, Phase, Track, joined, true_steps
from grader.exercises.maze.diagnosis.lines.weights import Fit
from grader.exercises.maze.diagnosis.tracing import CALLS, TracedWalk
from grader.exercises.maze.diagnosis.trail import HEADINGS
from grader.languages.tracing import SHARED
from reference.direction import Cell, Direction

_MAX_CANDIDATES = 8
_MAX_HEADINGS = 6
_NAME_OF_A_COLUMN = re.compile(r"(?:x|col|column|spalte)\W*$", re.IGNORECASE)
_NAME_OF_A_ROW = re.compile(r"(?:y|row|zeile|reihe)\W*$", re.IGNORECASE)


def find_position(executions: Sequence[TracedWalk], all_tracks: Sequence[Track]) -> Track | None:
    """A track of pairs: two numbers of which, as a rule, one changes by one with each walk."""
    truth = list(map(true_steps, executions))
    numbers = [t for t in all_tracks if all(type(a) is type(b) is int for *_, a, b in t.changes)]
    numbers += [half for track in numbers for half in _rows_and_columns(track, executions)]
    steps = {t: {(run, step): b - a for run, step, a, b in t.changes} for t in numbers}
    total = sum(len(each) - 1 for each in truth)

    statements = executions[0].program.statements if executions else ()
    indices = {
        name.lstrip(SHARED)
        for s in statements
        if any(w.in_part for w in s.writes)
        and (s.operations > 1 or s.calls.isdisjoint(CALLS.actions))
        for name in s.reads
    }

    def promise(track: Track) -> float:
        sizes = Counter(map(abs, steps[track].values()))
        is_index = track.names_behind(0)[-1].lstrip(SHARED) in indices and _starts(track) == {1}
        is_counter = set(steps[track].values()) == {1} and total > 8 and not is_index
        return 0 if is_counter else sizes[0] + Fit.STEP_OF_ONE * sizes[1]

    def repeats_the_past(track: Track) -> bool:
        """Read before a walk, it always holds what it held after the walk before."""
        earlier = (t for t in numbers if t.phase is Phase.BY_NEXT_CALL)
        return track.phase is Phase.BEFOREHAND and any(
            (t.variables, t.labels) == (track.variables, track.labels)
            and all(
                a[1:] == b[: len(a) - 1] for a, b in zip(track.values, t.values, strict=True) if a
            )
            for t in earlier
        )

    def fit(x: Track, y: Track) -> float:
        is_drawn = all(t.names_behind(0)[-1].lstrip(SHARED) in indices for t in (x, y))
        score = 0.0
        for (run, step), dx in steps[x].items():
            if (dy := steps[y].get((run, step))) is not None:
                true_x, true_y = truth[run][step]
                score += 2 * (abs(dx) + abs(dy) == 1) + ((dx, dy) == (true_x, true_y))
                score += (abs(dx), abs(dy)) == (abs(true_x), abs(true_y))
                score += Fit.DIAGONAL * (
                    abs(dx) == abs(dy) == 1 and is_drawn
                )  # A heading that is askew.
        if x.label.rpartition(".")[2] == y.label.rpartition(".")[2] and x.values == y.values:
            return 0  # Two names for one number.
        owners = {(t.variables[0][0], t.label.rpartition("[")[0]) for t in (x, y)}
        score /= 4 * total
        builds_on_itself = executions[0].program.builds_on_itself
        is_kept = all(any(map(builds_on_itself, t.names_behind(0))) for t in (x, y))
        # Unlike a counter, a coordinate changes with some walks and not with others.
        is_off_by_one = is_kept and all(
            _starts(t) in ({0}, {1}, {2}) and {0} < set(steps[t].values()) for t in (x, y)
        )
        if score < 1 and not is_off_by_one and (_starts(x) != _starts(y) or _starts(x) <= {None}):
            return 0  # It may be a neighbour, or a copy of the position that lags behind.
        # However wrongly they move, fields that are named so and start at (1, 1) are the position.
        is_named = _NAME_OF_A_COLUMN.search(x.label) and _NAME_OF_A_ROW.search(y.label)
        are_fields = all(t.names_behind(0)[-1].startswith(SHARED) for t in (x, y))
        if is_named and are_fields and len(owners) == 1 and _starts(x) == _starts(y) == {1}:
            score, is_kept = max(score, Fit.ENOUGH), True
        if score < 1 and not is_drawn and not is_kept:
            return 0  # Numbers that are worked out anew each time, such as directions.
        # What goes from (1, 1) through a map, cell by cell, is the position however wrong it is.
        sizes = {abs(step) for t in (x, y) for step in steps[t].values()}
        is_stepping = _starts(x) == _starts(y) == {1} and sizes <= {0, 1}
        belong_together = len(owners) == 1 and (is_off_by_one or _starts(x) == _starts(y))
        score += (
            (Fit.STEPS_THROUGH_MAP if is_stepping else Fit.INDEXES_MAP) * (1 - score) * is_drawn
        )
        is_misnamed = is_named_the_other_way(x.label, y.label)
        return score - Fit.APART * (not belong_together) - Fit.DOUBT * is_misnamed

    pairs = []
    for phase in Phase:
        moving = [t for t in numbers if t.phase is phase and any(steps[t].values())]
        timely = (track for track in moving if not repeats_the_past(track))
        likely = sorted(timely, key=promise, reverse=True)[:_MAX_CANDIDATES]
        constant = [
            t for t in numbers if t.phase is phase and t not in moving and _starts(t) == {1}
        ]
        likely += constant[:MAX_PARTS]
        pairs += [(fit(x, y), x, y) for x, y in permutations(filter(promise, likely), 2)]
    # `here.x` says more than `x`, which every new object has.
    score, x, y = max(
        pairs, key=lambda p: (p[0], sum(t.label.count(".") for t in p[1:])), default=(0, None, None)
    )
    if not (x and y and score >= Fit.ENOUGH):
        return None
    position = joined([x, y])
    at_other_times = [[_on_entering(each, position) for each in executions]]
    for phase in Phase:
        same = [
            t
            for part in (x, y)
            for t in numbers
            if (t.variables, t.labels, t.phase) == (part.variables, part.labels, phase)
        ]
        at_other_times += [joined(same).values] if len(same) == 2 else []
    for values, steps_taken, *others in zip(position.values, truth, *at_other_times, strict=True):
        _mend_timing(values, others, steps_taken)
    return position


def is_named_the_other_way(column: str, row: str) -> bool:
    """Only settles a tie: some students do call the row `x`."""
    return bool(_NAME_OF_A_ROW.search(column)) and not _NAME_OF_A_ROW.search(row)


def _mend_timing(values: list[Any], at_other_times: list[list[Any]], steps: list[Cell]) -> None:
    """A program may take note of some walks sooner than of others, as recursive ones do."""
    for step, (dx, dy) in enumerate(steps[1 : len(values)], start=1):
        due = (last := values[step - 1]) and (last[0] + dx, last[1] + dy)
        if not due or not any(each[step : step + 1] == [due] for each in at_other_times):
            return  # It is lost, and any further match would be an accident.
        values[step] = due


def _on_entering(execution: TracedWalk, position: Track) -> list[Any]:
    """After each walk, what the first call that has both numbers as its parameters is given."""
    values: list[Any] = [None] * (len(execution.steps) + 1)
    for node in reversed(execution.nodes):
        if all(function == node.number for function, _ in position.variables):
            given = [execution.binding(name, node.frame, node.time + 1) for name in position.names]
            values[node.step] = tuple(each and each.value for each in given)
    return values


def _starts(track: Track) -> set[Any]:
    return {values[0] for values in track.values if values}


def _rows_and_columns(track: Track, executions: Sequence[TracedWalk]) -> list[Track]:
    """One index into a flat array holds both."""
    widths = [execution.attempt.maze.grid.width for execution in executions]
    jumps = [abs(after - before) == widths[run] for run, _, before, after in track.changes]
    if sum(jumps) < len(jumps) / 5:
        return []
    return [
        replace(
            track,
            values=[
                [None if value is None else divmod(value, width)[half] for value in values]
                for values, width in zip(track.values, widths, strict=True)
            ],
        )
        for half in (1, 0)
    ]


def heading_candidates(
    executions: Sequence[TracedWalk], all_tracks: Sequence[Track], position: Track | None
) -> list[Track]:
    """Those that change with most turns, and with few steps ahead."""

    def rates(track: Track) -> tuple[float, float]:
        changed: dict[bool, list[bool]] = {True: [], False: []}
        for run, step, before, after in track.changes:
            is_ahead = executions[run].steps[step - 1].argument == Direction.AHEAD
            changed[is_ahead].append(before != after)
        on_turns, ahead = (sum(changed[each]) / (len(changed[each]) or 1) for each in (False, True))
        return on_turns, ahead

    coordinates = [
        [[pair and pair[axis] for pair in of_run] for of_run in position.values]
        for axis in (0, 1)
        if position
    ]
    steady = {
        t: r
        for t in all_tracks
        if t.values not in coordinates and (r := rates(t))[0] > Fit.FLAG_TURNS and r[1] <= Fit.AHEAD
    }
    # Two flags in one variable are a vector, however seldom it turns.
    parts = defaultdict(list)
    for track in all_tracks:
        parts[track.variables, track.phase].append(track)
    vectors = [
        pair
        for pair in parts.values()
        if len(pair) == 2
        and all(_is_flag(track, int) for track in pair)
        and not (position and pair[0].variables[0] in position.variables)
    ]
    steady = {t: rate for t, rate in steady.items() if not any(t in pair for pair in vectors)}
    candidates = [joined(pair) for pair in vectors if rates(joined(pair))[1] <= Fit.AHEAD]
    for phase in Phase:
        # A vector, or one flag for each compass direction.
        for kind, size in ((int, 2), (bool, len(HEADINGS))):
            flags = _distinct(t for t in steady if t.phase is phase and _is_flag(t, kind))
            candidates += [joined(flags[:size])] if len(flags) >= size else []
    candidates += [track for track, (on_turns, _) in steady.items() if on_turns >= Fit.TURNS]
    return _distinct(candidates)[:_MAX_HEADINGS]


def _distinct(some: Iterable[Track]) -> list[Track]:
    first: dict[str, Track] = {}
    for track in some:
        first.setdefault(repr(track.values), track)
    return list(first.values())


def _is_flag(track: Track, kind: type) -> bool:
    return all(type(after) is kind and after in (-1, 0, 1) for *_, after in track.changes)
