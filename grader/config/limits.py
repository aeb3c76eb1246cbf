"""The `[limits]` table, and what it comes to on a given maze."""

import math
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from grader.config.section import Section
from reference.grid import Grid

CELLS_PER_MEMORY_STEP = 100_000
Seconds = Annotated[float, Meta(gt=0, le=3600)]


@dataclass(frozen=True)
class RunLimits:
    walks: int
    calls_between_walks: int
    seconds: float
    """Of CPU time, and as much again of sleeping or waiting."""
    memory_mb: int
    stack_mb: int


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

    def on(self, grid: Grid) -> RunLimits:
        cells = grid.width * grid.height
        seconds = self.seconds + self.seconds_per_1000_cells * cells / 1000
        # Memory grows in coarse steps, because another amount takes another process.
        steps = math.ceil(cells / CELLS_PER_MEMORY_STEP)
        return RunLimits(
            walks=self.walks_per_path * grid.path_count + self.extra_walks,
            calls_between_walks=self.calls_between_walks + 10 * cells,
            seconds=min(seconds, max(self.max_seconds, self.seconds)),
            memory_mb=self.memory_mb * steps,
            stack_mb=128 * steps,
        )
