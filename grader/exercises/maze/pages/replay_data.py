"""Packs a maze, a run and its trace for the replay's scripts."""

import base64
import zlib
from functools import lru_cache

import msgspec

from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.trace import Trace
from grader.reports.text import clip
from reference.grid import OPEN, WALL, Grid

MAX_PLAN_BYTES = 170_000
"""Enough for any floor plan of 1001x1001."""
MAX_BYTES = 300_000
"""For the floor plan and the events together."""
MAX_EVENTS = 1_000_000
MAX_TRACE_BYTES = 60_000
MAX_VALUE_BYTES = 400

_BITS = str.maketrans({WALL: "1", OPEN: "0"})


def pack_replay(attempt: Attempt) -> dict[str, object]:
    """The maze and as much of the run as fits in a page. Empty if not even the floor plan does."""
    plan = _pack_plan(attempt.maze.grid)
    if len(plan) > MAX_PLAN_BYTES:
        return {}
    events = attempt.run.events[:MAX_EVENTS]
    room = MAX_BYTES - len(plan)
    while len(packed := _pack(events)) > room:
        events = events[: int(0.95 * len(events) * room / len(packed))]
    return {"plan": plan, "events": packed, "cut": len(events) < len(attempt.run.events)}


def pack_trace(trace: Trace, file_numbers: dict[str, int]) -> str:
    """As many of its steps as fit in a page, as packed JSON for assets/debugger.js."""

    def shown(text: str) -> str:
        return clip(text, MAX_VALUE_BYTES)

    steps = [
        {
            "lines": [(file_numbers[path], n) for path, n in step.lines if path in file_numbers],
            "variables": [(shown(name), shown(value)) for name, value in step.variables],
            "position": step.position,
            "heading": step.heading,
            "wrong": list(map(shown, step.wrong)),
        }
        for step in trace.steps
    ]
    names = {
        "position": list(map(shown, trace.position_names)),
        "heading": list(map(shown, trace.heading_names)),
    }
    while steps:
        packed = _pack(msgspec.json.encode({"steps": steps, "names": names}))
        if len(packed) <= MAX_TRACE_BYTES:
            return packed
        del steps[len(steps) // 2 :]
    return ""


@lru_cache(maxsize=256)
def _pack_plan(grid: Grid) -> str:
    """One bit per cell, row after row, set for a wall."""
    bits = "".join(grid.rows).translate(_BITS)
    bits += "0" * (-len(bits) % 8)
    return _pack(int(bits, 2).to_bytes(len(bits) // 8))


def _pack(data: bytes) -> str:
    """Deflated, then base64."""
    # The defaults set up 256 kB of tables, which takes longer than packing a small run does.
    size = min(max(len(data).bit_length(), 9), 15)
    packer = zlib.compressobj(1, wbits=size, memLevel=size - 7)
    return base64.b64encode(packer.compress(data) + packer.flush()).decode()
