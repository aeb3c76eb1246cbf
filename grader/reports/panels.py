"""One panel per run: its replay, maps, trace and output. A page holds as many as fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from markupsafe import Markup

from grader.messages import Lang
from grader.model.attempt import Attempt, Verdict
from grader.model.run import Ending, Location
from grader.reports.listing import Sources
from grader.reports.map_picture import compare_maps
from grader.reports.rendering import render
from grader.reports.replay_data import pack_replay

ROOM = 440_000
"""Bytes for all panels of a page. The largest possible panel fits."""
MAX_MISFITS = 3
MAX_FRAMES = 8


@dataclass(frozen=True, eq=False)
class Panel:
    anchor: str
    attempt: Attempt
    sources: Sources
    lang: Lang
    known_step: int | None = None
    """The step that the diagnosis points at."""
    is_counter_example: bool = False

    @property
    def wrong_step(self) -> int | None:
        attempt = self.attempt
        ended_badly = attempt.run.ending not in (Ending.RETURNED, Ending.NOT_A_STRING)
        last = attempt.walks if ended_badly or attempt.verdict is Verdict.UNEXPLORED else None
        steps = (self.known_step, attempt.first_excess_walk, last)
        return min((step for step in steps if step is not None), default=None)

    @property
    def frames(self) -> list[tuple[Location, int]]:
        """The trace, with how often each frame repeats: recursion makes hundreds alike."""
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
    def maps(self) -> Markup:
        run = self.attempt.run
        if run.returned is None:
            return Markup()
        if self.attempt.map_correct:
            return _right_map(self.attempt.maze.expected, self.lang)
        picture = compare_maps(self.attempt.maze.expected, run.returned)
        return Markup(render("maps.html", self.lang, picture=picture, in_full=run.returned_in_full))

    @cached_property
    def html(self) -> Markup:
        values = {"attempt": self.attempt, "run": self.attempt.run, "max_frames": MAX_FRAMES}
        replay = pack_replay(self.attempt)
        return Markup(render("panel.html", self.lang, panel=self, replay=replay, **values))


@lru_cache(maxsize=128)
def _right_map(expected: str, lang: Lang) -> Markup:
    return Markup(render("maps.html", lang, picture=compare_maps(expected, expected), in_full=True))


def panels_that_fit(by_importance: Sequence[Panel]) -> list[Panel]:
    chosen, room, misfits = [], ROOM, 0
    for panel in by_importance:
        size = len(panel.html.encode())
        if size <= room:
            chosen.append(panel)
            room -= size
        elif (misfits := misfits + 1) == MAX_MISFITS:
            break
    return chosen
