"""Cuts stacks down to the student's own frames, which is where a debugger should land."""

from collections.abc import Iterable, Mapping
from traceback import walk_stack, walk_tb
from types import FrameType, TracebackType

from grader.languages.python.guest.stacks import MAX_FRAMES
from grader.model.run import Location


class OwnFrames:
    def __init__(self, files: Mapping[str, str]) -> None:
        """`files` has the name on disk of each path in the hand-in."""
        self._paths = {file: path for path, file in files.items()}

    def of_error(self, error: BaseException) -> TracebackType | None:
        return self._traceback(reversed(list(walk_tb(error.__traceback__))))

    def of_stack(self, frame: FrameType) -> TracebackType | None:
        return self._traceback(walk_stack(frame))

    def locations(self, trace: TracebackType | None) -> tuple[Location, ...]:
        """Innermost first."""
        return tuple(
            Location(self._paths[frame.f_code.co_filename], line, frame.f_code.co_name)
            for frame, line in list(walk_tb(trace))[: -MAX_FRAMES - 1 : -1]
        )

    def _traceback(self, innermost_first: Iterable[tuple[FrameType, int]]) -> TracebackType | None:
        trace = None
        for frame, line in innermost_first:
            if frame.f_code.co_filename in self._paths:
                trace = TracebackType(trace, frame, frame.f_lasti, line or 0)
        return trace
