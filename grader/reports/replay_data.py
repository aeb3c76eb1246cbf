"""Packs a maze and a run for assets/walk.js: deflated, then base64."""

import base64
import zlib
from dataclasses import dataclass
from functools import lru_cache

from grader.model.attempt import Attempt
from reference.grid import OPEN, WALL, Grid

MAX_PLAN_BYTES = 170_000
"""Enough for any floor plan of 1001x1001."""
MAX_BYTES = 300_000
"""For the floor plan and the events together."""
MAX_EVENTS = 1_000_000

_BITS = str.maketrans({WALL: "1", OPEN: "0"})


@dataclass(frozen=True)
class ReplayData:
    plan: str
    """One bit per cell, row after row, set for a wall."""
    events: str
    in_full: bool


def pack_replay(attempt: Attempt) -> ReplayData | None:
    """The maze and as much of the run as fits in a page. None if not even the floor plan does."""
    plan = _pack_plan(attempt.maze.grid)
    if len(plan) > MAX_PLAN_BYTES:
        return None
    events = attempt.run.events[:MAX_EVENTS]
    room = MAX_BYTES - len(plan)
    while len(packed := _pack(events)) > room:
        events = events[: int(0.95 * len(events) * room / len(packed))]
    return ReplayData(plan, packed, len(events) == len(attempt.run.events))


@lru_cache(maxsize=256)
def _pack_plan(grid: Grid) -> str:
    bits = "".join(grid.rows).translate(_BITS)
    bits += "0" * (-len(bits) % 8)
    return _pack(int(bits, 2).to_bytes(len(bits) // 8))


def _pack(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, level=1)).decode()
