"""Turns hand-ins into what is compared: their own code in one language."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

from grader.course.similarity.fingerprints import fingerprints_of_files
from grader.course.similarity.selection import files_by_language
from grader.model.hand_in import HandIn, SourceFile

MAX_CHARACTERS = 100_000
MIN_FINGERPRINTS = 40
"""About ten lines. Less than that is alike by chance."""


@dataclass(frozen=True, eq=False)
class Work:
    id: str
    name: str
    year: str | None
    """The path of the earlier year that it comes from. None for this year's class."""
    language: str
    files: tuple[SourceFile, ...]
    fingerprints: frozenset[int]
    """Without those of the starter code."""

    @property
    def label(self) -> str:
        return _label(self.id, self.year)


@dataclass(frozen=True)
class Gap:
    """A hand-in that was left out, wholly or in part."""

    label: str
    reason: str


class Gatherer:
    def __init__(self, starter: Set[int]) -> None:
        self._starter = starter
        self.works: list[Work] = []
        self.gaps: list[Gap] = []

    def add(self, hand_ins: Iterable[HandIn], year: str | None = None) -> None:
        speakers: dict[str, str] = {}
        for hand_in in hand_ins:
            # A team's work counts once: its members are no lead, and do not make its code common.
            if hand_in.team and speakers.setdefault(hand_in.team, hand_in.id) != hand_in.id:
                reason = f"It is the team's work, compared as {speakers[hand_in.team]}."
                self.gaps.append(Gap(_label(hand_in.id, year), reason))
                continue
            works, reason = self._works_of(hand_in, year)
            self.works += works
            if reason:
                self.gaps.append(Gap(_label(hand_in.id, year), reason))

    def _works_of(self, hand_in: HandIn, year: str | None) -> tuple[list[Work], str]:
        if hand_in.refusal is not None:
            return [], hand_in.refusal.text("en")
        works, reason = [], ""
        for language, chosen in files_by_language(hand_in.files).items():
            if sum(len(file.text) for file in chosen) > MAX_CHARACTERS:
                reason = f"Only its first {MAX_CHARACTERS:,} characters of code were compared."
            files = _within_limit(chosen)
            own = frozenset(fingerprints_of_files(files) - self._starter)
            if len(own) >= MIN_FINGERPRINTS:
                works.append(Work(hand_in.id, hand_in.name, year, language, files, own))
        if not works and not reason:
            reason = "It has too little code of its own." if hand_in.files else "It has no code."
        return works, reason


def _within_limit(files: list[SourceFile]) -> tuple[SourceFile, ...]:
    kept, room = [], MAX_CHARACTERS
    for file in files:
        if room > 0:
            kept.append(SourceFile(file.path, file.text[:room]))
        room -= len(file.text)
    return tuple(kept)


def _label(hand_in_id: str, year: str | None) -> str:
    return hand_in_id if year is None else f"{hand_in_id} ({year})"
