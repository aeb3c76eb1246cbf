"""The `[[groups]]` and `[examples]` tables. Paths are relative to the config file."""

from typing import Annotated

from msgspec import Meta

from grader.config.section import Section


class Group(Section, frozen=True):
    name: Annotated[str, Meta(min_length=1)]
    weight: Annotated[float, Meta(gt=0, le=1e6)] = 1
    hidden: bool = False
    mazes: tuple[str, ...] = ()


class Examples(Section, frozen=True):
    example01: str | None = None
    example02: str | None = None
