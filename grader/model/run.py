"""How a run of a hand-in ended, and where."""

from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    """A kind with more endings has an enum of its own, with these values among the others."""

    RETURNED = "returned"
    RAISED = "raised"
    EXITED = "exited"
    """It ended its process, or was ended by a signal."""
    BROKE_PROTOCOL = "broke_protocol"
    CPU_TIME = "cpu_time"
    WALL_TIME = "wall_time"
    """It slept or waited for too long."""
    MEMORY = "memory"
    SKIPPED = "skipped"


class RunEnded(Exception):
    """The referee has ended the run."""

    def __init__(self, ending: str) -> None:
        self.ending = ending


@dataclass(frozen=True)
class Location:
    path: str
    """A `SourceFile.path` of the hand-in."""
    line: int
    function: str = ""


@dataclass(frozen=True)
class Failure:
    """An exception. Both texts come from the student's process."""

    kind: str
    text: str = ""
    limit: str = ""
    """The sandbox's limit that caused it: `threads`, `thread_stack`, `open_files`, `file_size`
    or `scratch`."""
