"""The `[course]` table: who takes part, and on what terms."""

from datetime import datetime, tzinfo
from typing import Annotated, Any, Literal

from msgspec import Meta

from grader.config.section import Section
from grader.config.times import parse_time

Penalty = Annotated[float, Meta(ge=0, le=100)]
Name = Annotated[str, Meta(min_length=1, max_length=200)]


class Course(Section, frozen=True):
    roster: str | None = None
    overrides: str | None = None
    deadline: Any = None
    """Text, or one of TOML's own dates and times."""
    timezone: str | None = None
    late_penalty: Penalty = 0
    late_penalty_per_day: Penalty = 0
    tutors: tuple[Name, ...] | dict[Name, tuple[str, ...]] | Literal["group"] = ()
    """Names to deal the hand-ins out to, each tutor's groups, or one tutor per group."""

    def __post_init__(self) -> None:
        self.due()
        self.zone()
        for key in ("late_penalty", "late_penalty_per_day"):
            check_percent(key, getattr(self, key))

    def due(self) -> datetime | None:
        return optional_time("deadline", self.deadline)

    def zone(self) -> tzinfo | None:
        if self.timezone is None:
            return None
        from zoneinfo import ZoneInfo

        try:
            return ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError) as error:
            raise ValueError(
                f'timezone `{self.timezone}` is unknown; write it like "Europe/Berlin"'
            ) from error


def optional_time(key: str, value: object) -> datetime | None:
    try:
        return None if value is None else parse_time(value)
    except ValueError as error:
        raise ValueError(f"{key} {error}") from error


def check_percent(key: str, value: float | None) -> None:
    """0.2 is far more often meant as a fifth than as a fifth of one percent."""
    if value and value < 1:
        raise ValueError(f"{key} is in percent, from 1 up. Did you mean {value * 100:g}?")
