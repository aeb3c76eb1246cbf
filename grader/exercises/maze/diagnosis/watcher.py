"""Goes into the traced copy of a Python Explorer, and reports its calls of the maze."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grader.languages.python.tracer import Tracer

MAX_CALLS_PER_STEP = 2000
MAX_REPORTED_PER_STEP = 160

entry_depth = 0


def watch(maze: Any, tracer: Tracer) -> Any:
    """Test code at the top level may explore an example first, which is not recorded."""
    global entry_depth
    if entry_depth or tracer.silent_depth:
        return maze
    if type(maze).__name__ != "StandIn":
        tracer.silent_depth = tracer.depth
        return maze
    entry_depth = tracer.depth
    return Watched(maze, tracer)


class Watched:
    """Passes every call on to the maze."""

    def __init__(self, maze: Any, tracer: Tracer) -> None:
        self._maze, self._tracer, self._calls = maze, tracer, 0
        self._walks_left = 100 + maze.width() * maze.height() // 2

    def __getattr__(self, name: str) -> Any:
        return getattr(self._maze, name)

    def is_wall(self, direction: int) -> Any:
        return self._call("is_wall", direction)

    isWall = is_wall

    def marks(self, direction: int) -> Any:
        return self._call("marks", direction)

    def mark(self, direction: int) -> None:
        self._call("mark", direction)

    def walk(self, direction: int) -> None:
        try:
            self._call("walk", direction)
        except ValueError:
            self._tracer.called("hit", direction & 3, 0)
            raise
        self._tracer.next_step()
        self._calls, self._walks_left = 0, self._walks_left - 1
        self._tracer.is_over |= not self._walks_left

    def _call(self, name: str, direction: int) -> Any:
        self._calls += 1
        self._tracer.stop_if(self._calls > MAX_CALLS_PER_STEP)
        answer = getattr(self._maze, name)(direction)
        if name == "walk" or self._calls <= MAX_REPORTED_PER_STEP:
            self._tracer.called(name, direction & 3, int(answer or 0))
        return answer
