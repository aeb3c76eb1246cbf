"""What the grader has to say about a hand-in."""

from dataclasses import dataclass
from enum import StrEnum

from grader.messages import Message
from grader.model.run import Location


class Severity(StrEnum):
    MISTAKE = "mistake"
    """It cost points."""
    REMARK = "remark"
    """Worth knowing; it cost nothing."""


@dataclass(frozen=True)
class Place:
    """Lines of the student's code in which a slip is likely to be."""

    path: str
    line: int
    last_line: int

    @property
    def locations(self) -> list[Location]:
        return [Location(self.path, line) for line in range(self.line, self.last_line + 1)]


@dataclass(frozen=True)
class Finding:
    """All but `revealed` is safe to show to the student."""

    code: str
    message: Message
    """What happened, and in which case."""
    hint: Message | None = None
    """What to look at."""
    severity: Severity = Severity.MISTAKE
    case: str | None = None
    step: int | None = None
    """In `case`, the number of steps after which the mistake shows."""
    location: Location | None = None
    detail: str = ""
    """Text to show as it is, such as the compiler's message."""
    needs_a_look: bool = False
    """A TA should check this hand-in in person."""
    places: tuple[Place, ...] = ()
    """The likeliest first: at most three, ten lines in all, and none when unsure."""
    why: tuple[Message, ...] = ()
    """What the trace shows of the student's variables and lines. Code stands in backticks."""
    revealed: "Finding | None" = None
    """On `hidden_failure`: the whole finding, for a reader who may see hidden cases."""
    task: str = ""
    """Empty where it concerns the whole hand-in."""
