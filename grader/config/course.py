"""The `[course]` table: who takes part, and on what terms."""

from grader.config.section import Section


class Course(Section, frozen=True):
    roster: str | None = None
    overrides: str | None = None
