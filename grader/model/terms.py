"""What people and the calendar decided about a hand-in."""

from dataclasses import dataclass

from grader.messages import Message


@dataclass(frozen=True)
class Terms:
    """What the course decided about a hand-in, whatever its code does."""

    late_penalty: float = 0.0
    """In percent of the earned score."""
    late_note: Message | None = None
    override: float | None = None
    """A score that replaces the computed one, late penalty included."""
    reason: str = ""
    """Why it was overridden. For TAs only."""
    comment: str = ""
    """A TA's words to the student."""
    flags: tuple[Message, ...] = ()
    """Why a TA should look at it. For TAs only."""
    student_ids: tuple[str, ...] = ()
    """The roster's ids of whoever handed it in. For TAs only."""
