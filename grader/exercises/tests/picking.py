"""Picks from a hand-in the files for one task."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.exercises.tests.engine import Work
from grader.exercises.tests.material import Material
from grader.languages.registry import language_of
from grader.model.finding import Finding
from grader.model.hand_in import HandIn


@dataclass(frozen=True)
class Picked:
    language: str
    work: Work
    """Without sources if the hand-in has nothing for the task."""
    entry: str | None
    """The path of the main source."""
    findings: tuple[Finding, ...] = ()
    """What is missing, renamed or in doubt."""
    is_untouched: bool = False
    """It is the starter as it was handed out."""


def pick(hand_in: HandIn, materials: Mapping[str, Material]) -> Picked:
    for language in materials:
        if files := tuple(f for f in hand_in.files if language_of(f.path) == language):
            return Picked(language, Work(files, hand_in.data), files[0].path)
    return Picked(next(iter(materials)), Work(()), None)
