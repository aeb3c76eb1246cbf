"""Finds where a program keeps its map, and which cell each write to it was meant for."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from grader.diagnosis.execution import Node
from grader.exercises.maze.diagnosis.tracing import TracedWalk
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.languages.tracing import SHARED
from reference.direction import Cell

Numbers = tuple[int, ...]
Reading = Callable[[Numbers, int], Cell]
"""From the numbers in an index or a key, and the maze's width."""

_READINGS: tuple[Reading, ...] = (
    lambda numbers, width: (numbers[-1], numbers[-2]) if len(numbers) > 1 else (-9, -9),
    lambda numbers, width: (numbers[-2], numbers[-1]) if len(numbers) > 1 else (-9, -9),
    lambda numbers, width: (numbers[-1] % width, numbers[-1] // width),
    lambda numbers, width: (numbers[-1] % (width + 1), numbers[-1] // (width + 1)),
)
_MAX_AT_ONCE = 30


class Stroke(NamedTuple):
    node: Node
    cell: Cell
    value: Any
    is_repeated: bool
    """One write has changed several cells."""


@dataclass(frozen=True)
class Canvas:
    name: str
    strokes: dict[TracedWalk, list[Stroke]]
    """Those made between the first call of the maze and the end."""
    makers: list[Node]
    """What created it and filled it, in the first run."""


def find_canvas(executions: Sequence[TracedWalk], read_for_output: set[str]) -> Canvas | None:
    """The container whose changes follow the agent, and from which the text is made."""
    edits = {execution: list(_edits(execution, read_for_output)) for execution in executions}
    votes: Counter[tuple[str, Reading]] = Counter()
    for execution, of_run in edits.items():
        cells, width = cells_stood_on(execution.attempt), execution.attempt.maze.grid.width
        for name, node, numbers, _, _ in of_run:
            for reading in _READINGS:
                x, y = reading(numbers, width)
                distance = abs(x - cells[node.step][0]) + abs(y - cells[node.step][1])
                votes[name, reading] += (distance <= 1) * (3 if name in read_for_output else 1)
    if not votes or votes.most_common(1)[0][1] < 4:
        return None
    name, reading = votes.most_common(1)[0][0]
    strokes = {
        execution: [
            Stroke(node, reading(numbers, execution.attempt.maze.grid.width), value, is_repeated)
            for each, node, numbers, value, is_repeated in of_run
            if each == name
        ]
        for execution, of_run in edits.items()
    }
    first = executions[0]
    history = next((h for h in first.contents.values() if h[-1].name == name), [])
    drawing = {stroke.node.number for of_run in strokes.values() for stroke in of_run}
    makers = {
        c.node.number: c.node for c in history if not c.node.step and c.node.number not in drawing
    }
    return Canvas(name, strokes, list(makers.values()))


def _edits(
    execution: TracedWalk, read_for_output: set[str]
) -> Iterator[tuple[str, Node, Numbers, Any, bool]]:
    for history in execution.contents.values():
        if isinstance(first := history[0].value, dict) and any(k.startswith(SHARED) for k in first):
            continue  # An object of the student's. Its fields have histories of their own.
        if (
            history[0].node.step == history[-1].node.step
            and history[-1].name not in read_for_output
        ):
            continue  # It serves a single step.
        repeats = Counter(change.node.number for change in history if not change.node.step)
        for before, after in pairwise(history):
            is_filling = not after.node.step and repeats[after.node.number] > len(_READINGS)
            if before.value != after.value and not is_filling:
                found = [each for each in _differences(before.value, after.value, ()) if each[0]]
                is_filling = not after.node.step and len(found) > 2
                for numbers, value in () if is_filling else found[:_MAX_AT_ONCE]:
                    yield history[-1].name, after.node, numbers, value, len(found) > 2


def _differences(before: Any, after: Any, path: Numbers) -> Iterator[tuple[Numbers, Any]]:
    if type(before) is type(after) is dict:
        for key, value in after.items():
            if before.get(key) != value:
                yield from _differences(before.get(key), value, path + _numbers(key))
    elif (
        type(before) is type(after)
        and isinstance(after, list | str)
        and len(after) + len(before) > 0
    ):
        if isinstance(after, str) and len(after) < 3:
            yield path, after
            return
        for index, (old, new) in enumerate(zip_longest(before[: len(after)], after)):
            if index >= len(before):
                yield _numbers(new), True
            elif old != new:
                yield from _differences(old, new, (*path, index))
    else:
        yield path, after


def _numbers(value: object) -> Numbers:
    return tuple(map(int, re.findall(r"-?\d{1,6}", str(value)[:60])))
