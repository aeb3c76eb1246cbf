"""Tries edits on a hand-in that does not build, one error after the other."""

from collections.abc import Callable
from itertools import islice

from grader.diagnosis.edits.candidates import against_error
from grader.diagnosis.edits.search import MAX_EDITS
from grader.model.finding import Finding
from grader.model.hand_in import Files
from grader.model.program import Build

_TRIES_PER_ERROR = 12


def mend_build(files: Files, build: Build, try_build: Callable[[Files], Build]) -> list[Files]:
    """The versions that build, the likeliest first. Empty if the errors are no small ones."""
    for _ in range(MAX_EDITS):
        error = _first_error(build)
        if not (error and error.location):
            break
        (file,) = (each for each in files if each.path == error.location.path)
        edits = against_error(file, error.location.line, error.detail.partition("\n\n")[0])
        mended, further = [], []
        for edited in islice(edits, _TRIES_PER_ERROR):
            version = tuple(edited if each is file else each for each in files)
            built = try_build(version)
            if built.runnable:
                mended.append(version)
            elif _is_past(error, _first_error(built)):
                further.append((version, built))
        if mended or not further:
            return mended
        files, build = further[0]
    return []


def _first_error(build: Build) -> Finding | None:
    return next((each for each in build.findings if each.code == "compile_error"), None)


def _is_past(old: Finding, new: Finding | None) -> bool:
    """The compiler now stops elsewhere. One line further may be the same error, pushed down."""
    if not (new and new.location and old.location):
        return False
    moved = new.location.line - old.location.line
    return (
        new.location.path != old.location.path
        or moved not in (0, 1)
        or (moved == 1 and _headline(new) == _headline(old))
    )


def _headline(error: Finding) -> str:
    return error.detail.partition("\n")[0].partition(": ")[2]
