"""Finds the variables that hold position and heading, by how their values follow the true walk."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise, permutations
from typing import Any

from grader.diagnosis.lines.execution import Execution, State, Variable
from grader.diagnosis.trail import HEADINGS, OFFSETS, headings
from grader.languages.tracing import SHARED
from grader.model.run import Ending
from reference.direction import Cell, Direction

_MAX_PARTS = 4
_MAX_CANDIDATES = 8
_MAX_HEADINGS = 6


class Phase(Enum):
    """When a program has taken note of a walk."""

    BY_NEXT_CALL = auto()
    BY_NEXT_WALK = auto()
    BEFOREHAND = auto()


@dataclass(frozen=True, eq=False)
class Track:
    """One value through all runs: `values[run][step]`, or None where it has none."""

    variables: tuple[Variable, ...]
    labels: tuple[str, ...]
    """For each variable, the part of it that is meant: `pos[0]`, `agent.x`."""
    phase: Phase
    values: list[list[Any]]

    @property
    def names(self) -> list[str]:
        return [name for _, name in self.variables]

    @property
    def label(self) -> str:
        return ", ".join(dict.fromkeys(self.labels))

    def names_behind(self, part: int) -> list[str]:
        """The variable, and the fields that lead from it to the value."""
        return [self.names[part], *re.findall(r"\.\w+", self.labels[part])]

    @cached_property
    def changes(self) -> list[tuple[int, int, Any, Any]]:
        """The run, the walk, and the values before and after it."""
        return [
            (run, step, before, after)
            for run, values in enumerate(self.values)
            for step, (before, after) in enumerate(pairwise(values), start=1)
            if before is not None and after is not None
        ]


def samples(execution: Execution, phase: Phase) -> list[tuple[int, State]]:
    """For each number of walks, the time and the state once the program has taken note."""
    at_walks = [(w.time, s) for w, s in zip(execution.walks, execution.at_walks, strict=True)]
    last = execution.at_first_calls[len(at_walks) :]
    if execution.is_complete and execution.attempt.run.ending is Ending.RAISED:
        last = last or [(len(execution.nodes), execution.at_end)]
    if phase is Phase.BEFOREHAND:
        return execution.at_first_calls[:1] + at_walks
    return (
        at_walks if phase is Phase.BY_NEXT_WALK else execution.at_first_calls[: len(at_walks)]
    ) + last


def tracks(executions: Sequence[Execution], among: Collection[Variable]) -> list[Track]:
    """Every plain value, and every part of a small one."""
    found: dict[tuple[Variable, str, Phase], Track] = {}
    for phase in Phase:
        states = [[state for _, state in samples(each, phase)] for each in executions]
        for run, of_run in enumerate(states):
            for step, state in enumerate(of_run):
                for variable in filter(state.__contains__, among):
                    for path, part in _parts(state[variable]):
                        if (track := found.get(key := (variable, path, phase))) is None:
                            label = variable[1].removeprefix(SHARED) + path
                            empty: list[list[Any]] = [[None] * len(each) for each in states]
                            track = found[key] = Track((variable,), (label,), phase, empty)
                        track.values[run][step] = part
    steps = sum(len(execution.walks) for execution in executions)
    return [track for track in found.values() if 2 * len(track.changes) >= steps > 0]


def changing_variables(executions: Sequence[Execution]) -> list[Variable]:
    """With those that stay 1, as a coordinate does that is never changed."""
    first: State = {}
    changing: set[Variable] = set()
    for execution in executions:
        for state in (
            *execution.at_walks,
            *(s for _, s in execution.at_first_calls),
            execution.at_end,
        ):
            changing.update(v for v, value in state.items() if first.setdefault(v, value) != value)
    return [v for v, value in first.items() if v in changing or (type(value) is int and value == 1)]


def _parts(value: Any, path: str = "") -> Iterator[tuple[str, Hashable]]:
    if not isinstance(value, list | dict):
        yield path, value
    elif isinstance(value, dict):
        for key, part in value.items() if len(value) <= 2 * _MAX_PARTS else ():
            yield from _parts(part, path + (key if key.startswith(".") else f"[{key}]"))
    elif len(value) <= _MAX_PARTS and not any(isinstance(part, list | dict) for part in value):
        yield from ((f"{path}[{index}]", part) for index, part in enumerate(value))


def true_steps(execution: Execution) -> list[Cell]:
    """Entry n is the change of x and y by walk n."""
    return [(0, 0), *(OFFSETS[h] for h in headings(execution.attempt, len(execution.walks))[1:])]


def find_position(executions: Sequence[Execution], all_tracks: Sequence[Track]) -> Track | None:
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
        for name in s.reads
    }

    def promise(track: Track) -> float:
        sizes = Counter(map(abs, steps[track].values()))
        is_counter = set(steps[track].values()) == {1} and total > 8
        return 0 if is_counter else sizes[0] + 1.2 * sizes[1]

    def fit(x: Track, y: Track) -> float:
        score = 0.0
        for (run, step), dx in steps[x].items():
            if (dy := steps[y].get((run, step))) is not None:
                true_x, true_y = truth[run][step]
                score += 2 * (abs(dx) + abs(dy) == 1) + ((dx, dy) == (true_x, true_y))
                score += (abs(dx), abs(dy)) == (abs(true_x), abs(true_y))
        belong_together = x.variables[0][0] == y.variables[0][0] and _starts(x) == _starts(y)
        is_drawn = all(t.names_behind(0)[-1].lstrip(SHARED) in indices for t in (x, y))
        score /= 4 * total
        if score < 1 and (_starts(x) != _starts(y) or not _starts(x) - {None}):
            return 0  # It may be a neighbour, or a copy of the position that lags behind.
        return score + 0.3 * (1 - score) * is_drawn - 0.15 * (not belong_together)

    pairs = []
    for phase in Phase:
        moving = [t for t in numbers if t.phase is phase and any(steps[t].values())]
        likely = sorted(moving, key=promise, reverse=True)[:_MAX_CANDIDATES]
        constant = [
            t for t in numbers if t.phase is phase and t not in moving and _starts(t) == {1}
        ]
        likely += constant[:_MAX_PARTS]
        pairs += [(fit(x, y), x, y) for x, y in permutations(filter(promise, likely), 2)]
    # `here.x` says more than `x`, which every new object has.
    score, x, y = max(
        pairs, key=lambda p: (p[0], sum(t.label.count(".") for t in p[1:])), default=(0, None, None)
    )
    if not (x and y and score >= 0.5):
        return None
    position = joined([x, y])
    for phase in Phase:
        same = [
            t
            for part in (x, y)
            for t in numbers
            if (t.variables, t.labels, t.phase) == (part.variables, part.labels, phase)
        ]
        if len(same) == 2:
            _mend_timing(position, joined(same), truth)
    return position


def _mend_timing(position: Track, at_another_time: Track, truth: list[list[Cell]]) -> None:
    """A program may take note of some walks sooner than of others, as recursive ones do."""
    for values, others, steps in zip(position.values, at_another_time.values, truth, strict=True):
        if not values or (due := values[0]) is None:
            continue
        for step, (dx, dy) in enumerate(steps[: min(len(values), len(others))]):
            due = due[0] + dx, due[1] + dy
            if others[step] == due:
                values[step] = due


def _starts(track: Track) -> set[Any]:
    return {values[0] for values in track.values if values}


def _rows_and_columns(track: Track, executions: Sequence[Execution]) -> list[Track]:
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


def joined(parts: Sequence[Track]) -> Track:
    values = [
        [None if None in each else each for each in zip(*of_run, strict=True)]
        for of_run in zip(*(part.values for part in parts), strict=True)
    ]
    variables = tuple(variable for part in parts for variable in part.variables)
    return Track(variables, tuple(part.labels[0] for part in parts), parts[0].phase, values)


def heading_candidates(
    executions: Sequence[Execution], all_tracks: Sequence[Track], position: Track | None
) -> list[Track]:
    """Those that change with most turns, and with few steps ahead."""

    def rates(track: Track) -> tuple[float, float]:
        changed: dict[bool, list[bool]] = {True: [], False: []}
        for run, step, before, after in track.changes:
            is_ahead = executions[run].walks[step - 1].direction == Direction.AHEAD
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
        if t.values not in coordinates and (r := rates(t))[0] > 0.15 and r[1] <= 0.1
    }
    candidates = []
    for phase in Phase:
        # A vector, or one flag for each compass direction.
        for kind, size in ((int, 2), (bool, len(HEADINGS))):
            flags = _distinct(t for t in steady if t.phase is phase and _is_flag(t, kind))
            candidates += [joined(flags[:size])] if len(flags) >= size else []
    candidates += [track for track, (on_turns, _) in steady.items() if on_turns >= 0.4]
    return _distinct(candidates)[:_MAX_HEADINGS]


def _distinct(some: Iterable[Track]) -> list[Track]:
    first: dict[str, Track] = {}
    for track in some:
        first.setdefault(repr(track.values), track)
    return list(first.values())


def _is_flag(track: Track, kind: type) -> bool:
    return all(type(after) is kind and after in (-1, 0, 1) for *_, after in track.changes)
