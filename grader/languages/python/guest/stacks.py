"""Cuts a stack down to the hand-in's own frames."""

from __future__ import annotations

from . import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

MAX_FRAMES = 40


def stack_of(frame: FrameType | None) -> list[tuple[str, int, str]]:
    """The hand-in's own frames, innermost first, as path, line and function."""
    frames: list[tuple[str, int, str]] = []
    while frame is not None and len(frames) < MAX_FRAMES:
        frames += _own(frame, frame.f_lineno)
        frame = frame.f_back
    return frames


def trace_of(error: BaseException) -> list[tuple[str, int, str]]:
    entries = []
    entry = error.__traceback__
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    innermost = reversed(entries[-5 * MAX_FRAMES :])
    return [own for e in innermost for own in _own(e.tb_frame, e.tb_lineno)][:MAX_FRAMES]


def _own(frame: FrameType, line: int | None) -> list[tuple[str, int, str]]:
    code = frame.f_code
    if not code.co_filename.startswith(files.root):
        return []
    return [(code.co_filename.removeprefix(files.root), line or 0, code.co_name)]
