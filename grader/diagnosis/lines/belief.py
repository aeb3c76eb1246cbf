"""Finds the variables that hold position and heading, by how their values follow the true walk."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise, permutations
from typing import Any

from grader.diagnosis.lines.execution import Execution, State, Variable
from grader.diagnosis.trail import HEADINGS, OFFSETS
from grader.languages.tracing import SHARED
from grader.model.run import WALK_EVENTS, Ending
from reference.direction import Cell, Direction

_MAX_PARTS = 4
_MAX_CANDIDATES = 16


class Phase(Enum):
    """When a program has taken note of a walk."""

    BY_NEXT_CALL = auto()
    BY_NEXT_WALK = auto()
    BEFOREHAND = auto()


@dataclass(frozen=True, eq=False)
class Track:
    """One value through all runs: `values[run][step]`, or None where it has none."""

    variables: tuple[Variable, ...]
    label: str
    phase: Phase
    values: list[list[Any]]

    @property
    def names(self) -> list[str]:
        return [name for _, name in self.variables]

    def changes(self) -> Iterator[tuple[int, int, Any, Any]]:
        """The run, the walk, and the values before and after it."""
        for run, values in enumerate(self.values):
            for step, (before, after) in enumerate(pairwise(values), start=1):
                if before is not None and after is not None:
                    yield run, step, before, after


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


def tracks(executions: Sequence[Execution]) -> list[Track]:
    """Every plain value, and every part of a small one."""
    found: dict[tuple[Variable, str, Phase], Track] = {}
    for phase in Phase:
        states = [[state for _, state in samples(each, phase)] for each in executions]
        for run, of_run in enumerate(states):
            for step, state in enumerate(of_run):
                for variable, value in state.items():
                    for path, part in _parts(value):
                        if (track := found.get(key := (variable, path, phase))) is None:
                            label = variable[1].removeprefix(SHARED) + path
                            empty: list[list[Any]] = [[None] * len(each) for each in states]
                            track = found[key] = Track((variable,), label, phase, empty)
                        track.values[run][step] = part
    steps = sum(len(execution.walks) for execution in executions)
    return [track for track in found.values() if 2 * sum(1 for _ in track.changes()) >= steps > 0]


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
    moves = execution.attempt.run.moves[: len(execution.walks)]
    return [(0, 0), *(OFFSETS[WALK_EVENTS.index(move)] for move in moves)]


def find_position(executions: Sequence[Execution], all_tracks: Sequence[Track]) -> Track | None:
    """A track of pairs: two numbers of which, as a rule, one changes by one with each walk."""
    truth = list(map(true_steps, executions))
    numbers = [t for t in all_tracks if all(type(a) is type(b) is int for *_, a, b in t.changes())]
    numbers += [half for track in numbers for half in _rows_and_columns(track, executions)]
    steps = {t: {(run, step): b - a for run, step, a, b in t.changes()} for t in numbers}
    total = sum(len(each) - 1 for each in truth)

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
        return score / (4 * total)

    pairs = []
    for phase in Phase:
        moving = [t for t in numbers if t.phase is phase and any(steps[t].values())]
        likely = sorted(moving, key=promise, reverse=True)[:_MAX_CANDIDATES]
        likely += [t for t in numbers if t.phase is phase and t not in moving and _starts_at_1(t)]
        pairs += [(fit(x, y), x, y) for x, y in permutations(filter(promise, likely), 2)]
    score, x, y = max(pairs, key=lambda pair: pair[0], default=(0, None, None))
    return joined([x, y]) if x and y and score >= 0.45 else None


def _starts_at_1(track: Track) -> bool:
    return all(values[:1] == [1] for values in track.values if values)


def _rows_and_columns(track: Track, executions: Sequence[Execution]) -> list[Track]:
    """One index into a flat array holds both."""
    widths = [execution.attempt.maze.grid.width for execution in executions]
    jumps = [abs(after - before) == widths[run] for run, _, before, after in track.changes()]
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
    return Track(variables, "\n".join(part.label for part in parts), parts[0].phase, values)


def heading_candidates(executions: Sequence[Execution], all_tracks: Sequence[Track]) -> list[Track]:
    """Those that change with most turns, and with few steps ahead."""

    def rates(track: Track) -> tuple[float, float]:
        changed: dict[bool, list[bool]] = {True: [], False: []}
        for run, step, before, after in track.changes():
            is_ahead = executions[run].walks[step - 1].direction == Direction.AHEAD
            changed[is_ahead].append(before != after)
        on_turns, ahead = (sum(changed[each]) / (len(changed[each]) or 1) for each in (False, True))
        return on_turns, ahead

    steady = {t: rate for t in all_tracks if (rate := rates(t))[0] > 0.15 and rate[1] <= 0.1}
    candidates = [track for track, (on_turns, _) in steady.items() if on_turns >= 0.4]
    for phase in Phase:
        # A vector, or one flag for each compass direction.
        for kind, size in ((int, 2), (bool, len(HEADINGS))):
            parts = [t for t in steady if t.phase is phase and _is_flag(t, kind)]
            candidates += [joined(parts[:size])] if len(parts) >= size else []
    return candidates


def _is_flag(track: Track, kind: type) -> bool:
    return all(type(after) is kind and after in (-1, 0, 1) for *_, after in track.changes())
