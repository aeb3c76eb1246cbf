"""A slip that the traces show."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from grader.diagnosis.suspicion import Scores
from grader.exercises.maze.diagnosis.tracing import WalkSpan
from grader.messages import Message


class Area(Enum):
    """The job of the code that is at fault."""

    POSITION = auto()
    WALK = auto()
    CRASH = auto()
    MAP = auto()
    EXAMPLE = auto()


@dataclass(frozen=True)
class TracedSlip:
    """A mistake in the traces, with a score for each statement that may hold it."""

    area: Area
    span: WalkSpan
    """The first that shows it, in the first run that does."""
    scores: Scores
    why: tuple[Message, ...] = ()
    right: Sequence[WalkSpan] = ()
    step: int | None = None
    """In a map: after how many walks it was drawn wrongly, if that is known."""
    is_a_guess: bool = False
    """Its lines are worth trying edits at, but not worth naming."""
