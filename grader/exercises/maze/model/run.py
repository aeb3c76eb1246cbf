"""The plain record of one hand-in on one maze."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from grader.model.run import Failure, Location
from reference.direction import START, START_HEADING, Cell, Heading

# An event is one byte: its place in one of these strings is the compass heading it points to.
WALK_EVENTS = b"NESW"
MARK_EVENTS = b"nesw"
WALL_HIT_EVENTS = b"0123"


class Ending(StrEnum):
    """The endings of any run, and those that only a walk has."""

    RETURNED = "returned"
    NOT_A_STRING = "not_a_string"
    """`failure.kind` names the type that came back: `None`, `null`, `void`, `list` ..."""
    RAISED = "raised"
    ILLEGAL_STEP = "hit_wall"
    EXITED = "exited"
    """It ended its process, or was ended by a signal."""
    BROKE_PROTOCOL = "broke_protocol"
    STEP_BUDGET = "walk_budget"
    CALL_BUDGET = "call_budget"
    """It kept calling without taking a step."""
    CPU_TIME = "cpu_time"
    WALL_TIME = "wall_time"
    """It slept or waited for too long."""
    MEMORY = "memory"
    SKIPPED = "skipped"


class EventKind(StrEnum):
    WALK = "walk"
    MARK = "mark"
    WALL_HIT = "wall_hit"


class Event(NamedTuple):
    kind: EventKind
    step: int
    """How many walks came before it."""
    cell: Cell
    heading: Heading
    """With `cell`, where the agent stood and looked just before."""
    towards: Heading


@dataclass(frozen=True)
class Run:
    ending: Ending
    events: bytes = b""
    returned: str | None = None
    returned_in_full: bool = True
    failure: Failure | None = None
    trace: tuple[Location, ...] = ()
    """The student's own frames where it raised or was stopped, innermost first, capped."""
    first_wall_hit: Location | None = None
    output: str = ""
    output_in_full: bool = True
    walked_example: bool = False
    """It called walk() on an ExampleMaze, says the guest."""
    cut_short: bool = False
    """The process was killed or died, so its last events may be missing."""

    @property
    def moves(self) -> bytes:
        """The walk events alone."""
        return self.events.translate(None, MARK_EVENTS + WALL_HIT_EVENTS)

    def replay(self) -> Iterator[Event]:
        cell, heading, step = START, START_HEADING, 0
        for byte in self.events:
            kind, towards = _MEANINGS[byte]
            yield Event(kind, step, cell, heading, towards)
            if kind is EventKind.WALK:
                cell, heading, step = towards.step(cell), towards, step + 1


_MEANINGS = {
    byte: (kind, heading)
    for kind, alphabet in zip(EventKind, (WALK_EVENTS, MARK_EVENTS, WALL_HIT_EVENTS), strict=True)
    for byte, heading in zip(alphabet, Heading, strict=True)
}
