"""Turns hand-ins into what is compared: in one language, a task's files and what they use."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.course.similarity.tokens import fingerprints_of_files
from grader.intake.wanted import Request
from grader.languages.registry import language_of, outline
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
    request: Request
    language: str
    files: tuple[SourceFile, ...]
    fingerprints: frozenset[int]
    """Without those of the starter code."""
    team: str = ""

    def is_teammate(self, other: "Work") -> bool:
        return bool(self.team) and (self.team, self.year) == (other.team, other.year)

    @property
    def label(self) -> str:
        return _label(self.id, self.year)


@dataclass(frozen=True)
class Gap:
    """A hand-in that was left out, wholly or in part."""

    label: str
    reason: str


class Gatherer:
    def __init__(self, request: Request, starter: Iterable[SourceFile]) -> None:
        self._request, self._starter = (
            request,
            fingerprints_of_files([*request.given, *starter], request),
        )
        self.works: list[Work] = []
        self.gaps: list[Gap] = []

    def add(self, hand_ins: Iterable[HandIn], year: str | None = None) -> None:
        speakers: dict[tuple[str, str], str] = {}
        for hand_in in hand_ins:
            # A team's copies count once, so that they do not make its code common.
            speaker = speakers.setdefault((hand_in.team, hand_in.digest), hand_in.id)
            if hand_in.team and speaker != hand_in.id:
                reason = f"It is the team's work, compared as {speaker}."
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
        for language, chosen in files_by_language(hand_in, self._request).items():
            if sum(len(file.text) for file in chosen) > MAX_CHARACTERS:
                reason = f"Only its first {MAX_CHARACTERS:,} characters of code were compared."
            files = _within_limit(chosen)
            own = frozenset(fingerprints_of_files(files, self._request) - self._starter)
            if len(own) >= MIN_FINGERPRINTS:
                works.append(
                    Work(
                        hand_in.id,
                        hand_in.name,
                        year,
                        self._request,
                        language,
                        files,
                        own,
                        hand_in.team,
                    )
                )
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


def files_by_language(hand_in: HandIn, request: Request) -> dict[str, list[SourceFile]]:
    """The task's files, then those that they use, but for the course's library and other tasks'."""
    roots: dict[str, list[SourceFile]] = defaultdict(list)
    for file in request.compared(hand_in):
        roots[language_of(file.path) or ""].append(file)
    foreign = {file.path for other in request.others for file in other.compared(hand_in)}
    helpers = [
        file
        for file in hand_in.files
        if file.path not in foreign and PurePosixPath(file.path).name not in request.library_files
    ]
    return {
        language: _used(files, [file for file in helpers if language_of(file.path) == language])
        for language, files in roots.items()
    }


def _used(used: list[SourceFile], files: list[SourceFile]) -> list[SourceFile]:
    providers: dict[str, list[SourceFile]] = defaultdict(list)
    for file in files:
        path = PurePosixPath(file.path)
        # A file such as __init__ stands for its folder.
        for name in (
            path.parent.name if path.stem[:2] == "__" else path.stem,
            *outline(file).types,
        ):
            providers[name].append(file)
    seen = set(used)
    for user in used:  # It grows on the way.
        for name in sorted(outline(user).mentions & providers.keys()):
            new = [file for file in dict.fromkeys(providers.pop(name)) if file not in seen]
            used += new
            seen.update(new)
    return used
