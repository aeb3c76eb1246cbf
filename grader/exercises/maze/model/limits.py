"""What the `[limits]` table comes to on a given maze."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from reference.grid import Grid

if TYPE_CHECKING:
    from grader.config.limits import Limits

CELLS_PER_MEMORY_STEP = 100_000


@dataclass(frozen=True)
class RunLimits:
    walks: int
    calls_between_walks: int
    seconds: float
    """Of CPU time, and as much again of sleeping or waiting."""
    memory_mb: int
    stack_mb: int

    @property
    def sizes(self) -> tuple[int, int]:
        return self.memory_mb, self.stack_mb


def limits_on(limits: Limits, grid: Grid) -> RunLimits:
    cells = grid.width * grid.height
    seconds = limits.seconds + limits.seconds_per_1000_cells * cells / 1000
    # Memory grows in coarse steps, because another amount takes another process.
    steps = math.ceil(cells / CELLS_PER_MEMORY_STEP)
    return RunLimits(
        walks=limits.walks_per_path * grid.path_count + limits.extra_walks,
        calls_between_walks=limits.calls_between_walks + 10 * cells,
        seconds=min(seconds, max(limits.max_seconds, limits.seconds)),
        memory_mb=limits.memory_mb * steps,
        stack_mb=128 * steps,
    )
