"""Follows each of a program's values from one walk to the next."""

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import Any

from grader.diagnosis.execution import State, Variable
from grader.exercises.maze.diagnosis.tracing import TracedWalk
from grader.exercises.maze.diagnosis.trail import OFFSETS, headings
from grader.exercises.maze.model.run import Ending
from grader.languages.tracing import SHARED
from reference.direction import Cell

MAX_PARTS = 4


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


def samples(execution: TracedWalk, phase: Phase) -> list[tuple[int, State]]:
    """For each number of walks, the time and the state once the program has taken note."""
    at_walks = [(w.time, s) for w, s in zip(execution.steps, execution.at_steps, strict=True)]
    last = execution.at_first_calls[len(at_walks) :]
    if execution.is_complete and execution.attempt.run.ending is Ending.RAISED:
        last = last or [(len(execution.nodes), execution.at_end)]
    if phase is Phase.BEFOREHAND:
        return execution.at_first_calls[:1] + at_walks
    return (
        at_walks if phase is Phase.BY_NEXT_WALK else execution.at_first_calls[: len(at_walks)]
    ) + last


def tracks(executions: Sequence[TracedWalk], among: Collection[Variable]) -> list[Track]:
    """Every plain value, and every part of a small one."""
    found: dict[tuple[Variable, str, Phase], Track] = {}
    for phase in Phase:
        states = [[state for _, state in samples(each, phase)] for each in executions]
        for run, of_run in enumerate(states):
            for step, state in enumerate(of_run):
                for variable in filter(state.__contains__, among):
                    for path, part in parts_of(state[variable]):
                        if (track := found.get(key := (variable, path, phase))) is None:
                            label = variable[1].removeprefix(SHARED) + path
                            empty: list[list[Any]] = [[None] * len(each) for each in states]
                            track = found[key] = Track((variable,), (label,), phase, empty)
                        track.values[run][step] = part
    steps = sum(len(execution.steps) for execution in executions)
    return [track for track in found.values() if 2 * len(track.changes) >= steps > 0]


def changing_variables(executions: Sequence[TracedWalk]) -> list[Variable]:
    """With those that stay 1 or a vector, as a position or heading does that is never changed."""
    first: State = {}
    changing: set[Variable] = set()
    for execution in executions:
        for state in (
            *execution.at_steps,
            *(s for _, s in execution.at_first_calls),
            execution.at_end,
        ):
            changing.update(v for v, value in state.items() if first.setdefault(v, value) != value)
    return [
        variable
        for variable, value in first.items()
        if variable in changing
        or (type(value) is int and value == 1)
        or (isinstance(value, list) and tuple(value) in OFFSETS)
    ]


def parts_of(value: Any, path: str = "") -> Iterator[tuple[str, Hashable]]:
    if not isinstance(value, list | dict):
        yield path, value
    elif isinstance(value, dict):
        for key, part in value.items() if len(value) <= 2 * MAX_PARTS else ():
            yield from parts_of(part, path + (key if key.startswith(".") else f"[{key}]"))
    elif len(value) <= MAX_PARTS and not any(isinstance(part, list | dict) for part in value):
        yield from ((f"{path}[{index}]", part) for index, part in enumerate(value))


def true_steps(execution: TracedWalk) -> list[Cell]:
    """Entry n is the change of x and y by walk n."""
    return [(0, 0), *(OFFSETS[h] for h in headings(execution.attempt, len(execution.steps))[1:])]


def joined(parts: Sequence[Track]) -> Track:
    values = [
        [None if None in each else each for each in zip(*of_run, strict=True)]
        for of_run in zip(*(part.values for part in parts), strict=True)
    ]
    variables = tuple(variable for part in parts for variable in part.variables)
    return Track(variables, tuple(part.labels[0] for part in parts), parts[0].phase, values)
