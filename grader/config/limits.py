"""The `[limits]` table. Stores hold a digest of its repr."""

from typing import Annotated

from msgspec import Meta

from grader.config.section import Section

Seconds = Annotated[float, Meta(gt=0, le=3600)]


class Limits(Section, frozen=True):
    # Four walks per path are legal in the start corridor, so fewer would fail correct work.
    walks_per_path: Annotated[int, Meta(ge=4, le=1000)] = 10
    extra_walks: Annotated[int, Meta(ge=0, le=1_000_000)] = 100
    calls_between_walks: Annotated[int, Meta(ge=100, le=10_000_000)] = 50_000
    seconds: Seconds = 2
    seconds_per_1000_cells: Annotated[float, Meta(ge=0, le=3600)] = 6
    max_seconds: Seconds = 120
    memory_mb: Annotated[int, Meta(ge=64, le=16_384)] = 256
    compile_seconds: Seconds = 12
