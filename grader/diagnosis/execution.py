"""One traced run: the statements in the order in which they ran, and what they wrote."""

import binascii
import json
import zlib
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.diagnosis.program import Program
from grader.languages.tracing import SHARED, Kind, TracedStatement

MAX_BYTES = 3 << 20
MAX_EVENTS = 31_000
MAX_NOTATION = 120
FORGED = (ValueError, TypeError, LookupError, RecursionError, zlib.error)

Variable = tuple[int, str]
"""The number of its function, or -1 for one that is shared, and its name."""

State = dict[Variable, Any]


@dataclass(eq=False, slots=True)
class Frame:
    """One call of a function, or all that runs outside functions."""

    function: int
    caller: "Node | None" = None
    current: "Node | None" = None
    latest: dict[int, "Node"] = field(default_factory=dict)
    bindings: dict[str, list["Written"]] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Node:
    """One execution of a statement. Its `time` is its place among all of them."""

    time: int
    number: int
    statement: TracedStatement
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


class Written(NamedTuple):
    """A value that a statement has written."""

    time: int
    """The first time at which it shows."""
    node: Node
    name: str
    object: int
    value: Any
    text: str
    """The value in the language's notation."""


class Call(NamedTuple):
    """One that the watcher has reported."""

    name: str
    node: Node
    time: int
    argument: int


class Execution:
    def __init__(self, program: Program, events: list[list[Any]], max_steps: int) -> None:
        self.program = program
        self.nodes: list[Node] = []
        self.contents: defaultdict[int, list[Written]] = defaultdict(list)
        """The history of each object."""
        self.calls: list[list[Call]] = [[]]
        """For each number of steps, the watched calls up to and including the next step."""
        self.steps: list[Call] = []
        self.at_steps: list[State] = []
        self.at_first_calls: list[tuple[int, State]] = []
        """For each number of steps, the time and the state at the next watched call."""
        self.is_complete = events[-1:] == [["end", 0]]
        self.shared = Frame(-1)
        self._notations: dict[str, str] = {}
        self._stack: list[tuple[int, Frame]] = []
        for event in events[: -1 if self.is_complete else None]:
            if type(event[0]) is str:
                if len(self.steps) >= max_steps:
                    break
                self._call(*event)
            elif len(event) == 2:
                self._begin(*event)
            else:
                self._write(*event)
        self.at_end = self._state()

    def stretch(self, step: int) -> tuple[int, int]:
        """The times from that step to the next."""
        start = self.steps[step - 1].time if step else 0
        return start, self.steps[step].time if step < len(self.steps) else len(self.nodes)

    def binding(self, name: str, frame: Frame, time: int) -> Written | None:
        """What last gave the variable its value or its object."""
        history = (self.shared if name.startswith(SHARED) else frame).bindings.get(name, [])
        return next(iter(until(history, time)[-1:]), None)

    def text_of(self, name: str, frame: Frame, time: int) -> str | None:
        """The variable's value at that time, or None if it has none."""
        if (binding := self.binding(name, frame, time)) is None:
            return None
        return [binding, *until(self.contents.get(binding.object, []), time)][-1].text

    def notation(self, value: object) -> str:
        """Of a plain value. A word is a string or a constant, as it was when last written."""
        if isinstance(value, str):
            return self._notations.get(value, value)[:MAX_NOTATION]
        return self.program.constants.get(text := repr(value)[:MAX_NOTATION], text)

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
            len(self.nodes), number, statement, frame, len(self.steps), frame.current, holder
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
        plain = value[0] if value else None
        text = str(value[1])[:MAX_NOTATION] if value[1:] else self.notation(plain)
        if type(plain) is str:
            self._notations[plain] = text
        change = Written(len(self.nodes), node, write.name, object, plain, text)
        if object and value:
            self.contents[object].append(change)
        bindings = (self.shared if write.name.startswith(SHARED) else frame).bindings
        history = bindings.setdefault(write.name, [])
        if not (write.in_part and history and history[-1].object == object):
            history.append(change)

    def _call(self, name: str, depth: int, argument: int, answer: int) -> None:
        self._unwind(depth)
        if not self._stack or (node := self._stack[-1][1].current) is None:
            return
        if not self.calls[-1]:
            self.at_first_calls.append((len(self.nodes), self._state()))
        self.calls[-1].append(call := Call(name, node, len(self.nodes), argument))
        if name == self.program.watched.step:
            self.steps.append(call)
            self.at_steps.append(self._state())
            self.calls.append([])

    def _state(self) -> State:
        """Of a function that has called itself, the innermost call counts."""
        frames = {frame.function: frame for _, frame in [(0, self.shared), *self._stack]}
        return {
            (function, name): self._value(history[-1])
            for function, frame in frames.items()
            for name, history in frame.bindings.items()
        }

    def _value(self, binding: Written) -> Any:
        history = self.contents.get(binding.object)
        return history[-1].value if history else binding.value


def until(history: list[Written], time: int) -> list[Written]:
    return history[: bisect_right(history, time, key=lambda change: change.time)]


def unpack_events(text: str) -> list[list[Any]]:
    """The text is the student's to forge: this and `Execution` may raise any of `FORGED`."""
    events: list[list[Any]] = json.loads(
        zlib.decompressobj().decompress(binascii.a2b_base64(text), MAX_BYTES)
    )
    return events[:MAX_EVENTS]
