"""One traced run: the statements in the order in which they ran, and what they wrote."""

import binascii
import json
import zlib
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.diagnosis.program import Program
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import Run
from grader.languages.tracing import SHARED, Kind, Statement
from grader.model.run import Ending

MAX_BYTES = 3 << 20
MAX_EVENTS = 31_000
MAX_ENDLESS_WALKS = 60

Variable = tuple[int, str]
"""The number of its function, or -1 for one that is shared, and its name."""

State = dict[Variable, Any]


@dataclass(eq=False, slots=True)
class Frame:
    function: int
    caller: "Node | None" = None
    current: "Node | None" = None
    latest: dict[int, "Node"] = field(default_factory=dict)
    bindings: dict[str, list["Change"]] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Node:
    """One execution of a statement. Its `time` is its place among all of them."""

    time: int
    number: int
    statement: Statement
    frame: Frame
    step: int
    previous: "Node | None"
    holder: "Node | None"
    follower: int = -1
    """Of a branch or a loop: the next statement that ran in the same call."""
    results: tuple["Node", ...] = ()
    """The last statements of the calls that it made."""

    @property
    def edge(self) -> tuple[int, int]:
        return self.number, self.follower


class Change(NamedTuple):
    time: int
    """The first time at which it shows."""
    node: Node
    name: str
    object: int
    value: Any


class Call(NamedTuple):
    """Of one of the maze's methods."""

    name: str
    node: Node
    time: int
    direction: int


class Execution:
    def __init__(self, program: Program, attempt: Attempt, events: list[list[Any]]) -> None:
        self.program, self.attempt = program, attempt
        self.nodes: list[Node] = []
        self.contents: defaultdict[int, list[Change]] = defaultdict(list)
        """The history of each object."""
        self.calls: list[list[Call]] = [[]]
        """For each number of walks, the calls up to and including the next walk."""
        self.walks: list[Call] = []
        self.at_walks: list[State] = []
        self.at_first_calls: list[tuple[int, State]] = []
        """For each number of walks, the time and the state when the maze is next called."""
        self.is_complete = events[-1:] == [["end", 0]]
        self.shared = Frame(-1)
        self._stack: list[tuple[int, Frame]] = []
        # A walk that never ends has gone wrong by the time it takes a path too often.
        is_endless = attempt.run.ending is Ending.STEP_BUDGET
        enough = (
            max(MAX_ENDLESS_WALKS, (attempt.first_excess_walk or 0) + 2)
            if is_endless
            else MAX_EVENTS
        )
        for event in events[: -1 if self.is_complete else None]:
            if type(event[0]) is str:
                if len(self.walks) >= enough:
                    break
                self._call(*event)
            elif len(event) == 2:
                self._begin(*event)
            else:
                self._write(*event)
        self.at_end = self._state()

    def stretch(self, step: int) -> tuple[int, int]:
        """The times from that walk to the next."""
        start = self.walks[step - 1].time if step else 0
        return start, self.walks[step].time if step < len(self.walks) else len(self.nodes)

    def binding(self, name: str, frame: Frame, time: int) -> Change | None:
        """What last gave the variable its value or its object."""
        history = (self.shared if name.startswith(SHARED) else frame).bindings.get(name, [])
        return next(iter(until(history, time)[-1:]), None)

    def _frame(self, number: int, depth: int) -> Frame:
        function = self.program.roots[number]
        if self._stack and (top := self._stack[-1])[0] == depth and top[1].function == function:
            return top[1]
        if self.program.statements[function].kind is not Kind.FUNCTION:
            return self.shared
        self._unwind(depth)
        if self._stack and self._stack[-1][0] == depth and self._stack[-1][1].function == function:
            return self._stack[-1][1]
        self._unwind(depth - 1)
        caller = (self._stack[-1][1] if self._stack else self.shared).current
        self._stack.append((depth, Frame(function, caller if self._stack else None)))
        return self._stack[-1][1]

    def _unwind(self, depth: int) -> None:
        while self._stack and self._stack[-1][0] > depth:
            frame = self._stack.pop()[1]
            if frame.caller and frame.current:
                frame.caller.results += (frame.current,)

    def _begin(self, number: int, depth: int) -> None:
        statement = self.program.statements[number]
        if statement.kind is Kind.FUNCTION:
            self._unwind(depth - 1)
        frame = self._frame(number, depth)
        holder = frame.caller if statement.parent is None else frame.latest.get(statement.parent)
        node = Node(
            len(self.nodes), number, statement, frame, len(self.walks), frame.current, holder
        )
        if frame.current and self.program.is_choice(frame.current.number):
            frame.current.follower = number
        frame.latest[number] = frame.current = node
        self.nodes.append(node)
        if statement.kind is Kind.VALUE and holder:
            holder.results += (node,)

    def _write(self, number: int, depth: int, n: int, object: int, *value: Any) -> None:
        frame = self._frame(number, depth)
        if (node := frame.latest.get(number)) is None:
            return
        write = node.statement.writes[n]
        change = Change(len(self.nodes), node, write.name, object, value[0] if value else None)
        if object and value:
            self.contents[object].append(change)
        bindings = (self.shared if write.name.startswith(SHARED) else frame).bindings
        history = bindings.setdefault(write.name, [])
        if not (write.in_part and history and history[-1].object == object):
            history.append(change)

    def _call(self, name: str, depth: int, direction: int, answer: int) -> None:
        self._unwind(depth)
        if not self._stack or (node := self._stack[-1][1].current) is None:
            return
        if not self.calls[-1]:
            self.at_first_calls.append((len(self.nodes), self._state()))
        self.calls[-1].append(call := Call(name, node, len(self.nodes), direction))
        if name == "walk":
            self.walks.append(call)
            self.at_walks.append(self._state())
            self.calls.append([])

    def _state(self) -> State:
        """Of a function that has called itself, the innermost call counts."""
        frames = {frame.function: frame for _, frame in [(0, self.shared), *self._stack]}
        return {
            (function, name): self._value(history[-1])
            for function, frame in frames.items()
            for name, history in frame.bindings.items()
        }

    def _value(self, binding: Change) -> Any:
        history = self.contents.get(binding.object)
        return history[-1].value if history else binding.value


def until(history: list[Change], time: int) -> list[Change]:
    return history[: bisect_right(history, time, key=lambda change: change.time)]


def read_execution(program: Program, attempt: Attempt, traced: Run) -> Execution | None:
    """None unless the traced copy walked as the hand-in did. The text is the student's to forge."""
    if not traced.returned or not attempt.run.moves.startswith(traced.moves):
        return None
    try:
        text = zlib.decompressobj().decompress(binascii.a2b_base64(traced.returned), MAX_BYTES)
        execution = Execution(program, attempt, json.loads(text)[:MAX_EVENTS])
    except (ValueError, TypeError, LookupError, RecursionError, zlib.error):
        return None
    return execution if execution.nodes and len(execution.walks) <= len(traced.moves) else None
