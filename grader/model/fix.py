"""A small change to a hand-in that was tried, and helped."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.model.hand_in import SourceFile
from grader.model.run import Location


@dataclass(frozen=True)
class SuggestedFix:
    """It never changes a grade."""

    diff: str
    """Unified."""
    score: float
    """What its task would then earn, of 100, hidden cases included. For TAs only."""
    files: tuple[SourceFile, ...] = ()
    """The changed files, whole."""
    passes_all: bool = False
    """Every public case passes after it. Otherwise it only makes the hand-in build."""
    task: str = ""
    rests_on_hidden: bool = False
    """Hidden cases have helped to find it, so no student sees it before they are released."""


def taken_together(fixes: Iterable[SuggestedFix]) -> list[SuggestedFix]:
    """Without any that changes a file of an earlier one: those two were never tried together."""
    taken: list[SuggestedFix] = []
    for fix in fixes:
        changed = {file.path for each in taken for file in each.files}
        if changed.isdisjoint(file.path for file in fix.files):
            taken.append(fix)
    return taken


@dataclass(frozen=True)
class Fixed:
    fix: SuggestedFix
    lines: tuple[Location, ...]
    """Those of the student's own text that the edit touches."""
