"""One panel per run: its replay, maps, stack trace and output. A page holds as many as fit."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

import msgspec
from markupsafe import Markup

from grader.exercises.maze.kit.codes import at_home
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.trace import Trace
from grader.exercises.maze.pages.map_picture import compare_maps
from grader.messages import Lang
from grader.model.run import Location
from grader.reports.listing import Sources
from grader.reports.rendering import fragment, render
from grader.reports.text import clip
from reference.grid import OPEN, WALL, Grid

MAX_PLAN_BYTES = 170_000
"""Enough for any floor plan of 1001x1001."""
MAX_REPLAY_BYTES = 300_000
"""For the floor plan and the events together."""
MAX_EVENTS = 1_000_000
MAX_TRACE_BYTES = 60_000
MAX_VALUE_BYTES = 400

_BITS = str.maketrans({WALL: "1", OPEN: "0"})
ROOM = 420_000
"""Bytes for all panels of a page. The largest possible panel fits."""
MAX_MISFITS = 3
MAX_FRAMES = 8
MAX_CELLS_TO_PASTE = 501 * 501
COUNTER_EXAMPLE = "example"
"""The anchor of its panel."""
_DATA_OVERHEAD = 300


def pack_replay(attempt: Attempt) -> dict[str, object]:
    """The maze and as much of the run as fits in a page. Empty if not even the floor plan does."""
    plan = _pack_plan(attempt.maze.grid)
    if len(plan) > MAX_PLAN_BYTES:
        return {}
    events = attempt.run.events[:MAX_EVENTS]
    room = MAX_REPLAY_BYTES - len(plan)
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


@dataclass(frozen=True, eq=False)
class Panel:
    anchor: str
    attempt: Attempt
    sources: Sources
    lang: Lang
    language: str | None

    @property
    def is_counter_example(self) -> bool:
        return self.anchor == COUNTER_EXAMPLE

    @property
    def frames(self) -> list[tuple[Location, int]]:
        """The stack trace, with how often each frame repeats: recursion makes hundreds alike."""
        return [(frame, len(list(alike))) for frame, alike in groupby(self.attempt.run.trace)]

    @property
    def marked_line(self) -> tuple[Location, str] | None:
        """The line to point at in the source, and what happened there."""
        run = self.attempt.run
        if run.trace:
            kinds = {Verdict.HIT_WALL: "wall", Verdict.CRASHED: "crash"}
            return run.trace[0], kinds.get(self.attempt.verdict, "stopped")
        return (run.first_wall_hit, "wall") if run.first_wall_hit else None

    @cached_property
    def data(self) -> dict[str, object]:
        """What assets/replay.js knows of the run."""
        attempt, grid = self.attempt, self.attempt.maze.grid
        data: dict[str, object] = {"width": grid.width, "height": grid.height}
        data |= {"walks": attempt.walks, "excessStep": attempt.first_excess_walk}
        data |= pack_replay(attempt)
        if marked := self.marked_line:
            data |= {"line": self.sources.anchor(marked[0]), "event": marked[1]}
        return data

    @cached_property
    def maps(self) -> Markup:
        maze, run = self.attempt.maze, self.attempt.run
        if run.returned is None:
            return Markup()
        if self.attempt.map_correct:
            return _right_map(maze.expected, self.lang)
        picture = compare_maps(maze.expected, self.attempt.drawn, maze.symbols)
        values = {"picture": picture, "in_full": run.returned_in_full, "symbols": maze.symbols}
        return render("maze/maps.html", self.lang, **values)

    @cached_property
    def at_home(self) -> Markup:
        """How to repeat a failed run on one's own computer."""
        if self.attempt.verdict is Verdict.PASSED or not self.language:
            return Markup()
        return _at_home(self.language, self.attempt.maze.grid, self.lang)

    @cached_property
    def html(self) -> Markup:
        attempt, run = self.attempt, self.attempt.run
        is_plain = attempt.verdict is Verdict.PASSED and not (run.output or self.marked_line)
        name, hidden = clip(attempt.maze.name, 100), attempt.maze.hidden
        values = {"anchor": self.anchor, "name": name, "hidden": hidden, "maps": self.maps}
        if is_plain:  # Most panels of a class, and the same on every page.
            return fragment("maze/panel.html", self.lang, panel=None, **values)
        return render("maze/panel.html", self.lang, panel=self, max_frames=MAX_FRAMES, **values)

    @cached_property
    def size(self) -> int:
        packed = sum(len(value) for value in self.data.values() if isinstance(value, str))
        return len(self.html.encode()) + packed + _DATA_OVERHEAD


@lru_cache(maxsize=256)
def _right_map(expected: str, lang: Lang) -> Markup:
    picture = compare_maps(expected, expected)
    return render("maze/maps.html", lang, picture=picture, in_full=True)


@lru_cache(maxsize=256)
def _at_home(language: str, grid: Grid, lang: Lang) -> Markup:
    if grid.width * grid.height > MAX_CELLS_TO_PASTE:
        return Markup()
    return render("maze/at_home.html", lang, ways=at_home(language, grid))


def panels_that_fit(by_importance: Sequence[Panel]) -> list[Panel]:
    chosen, room, misfits = [], ROOM, 0
    for panel in by_importance:
        if panel.size <= room:
            chosen.append(panel)
            room -= panel.size
        elif (misfits := misfits + 1) == MAX_MISFITS:
            break
    return chosen
