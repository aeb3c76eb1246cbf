"""Notices that a hand-in's sources are not those that people decided about."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from grader.config.toml_file import read_toml
from grader.course.marking.dossiers import Dossier
from grader.course.marking.files import Written
from grader.course.marking.hand_in_terms import SHOWN_DIGITS
from grader.course.overrides import Override
from grader.files import write_atomically
from grader.lms.sheets.spelling import words
from grader.model.hand_in import HandIn

FORMAT = 1
_HEADER = b"# The sources that each decision was about. `grade` writes this; keep it in git.\n"
# An extension expects new sources, and who marks or shares a hand-in does not rest on them.
_NOT_ABOUT_SOURCES = {"extension", "tutor", "partners", "digest"}


class _SeenFile(msgspec.Struct):
    format: int = FORMAT
    decided: dict[str, str] = {}


class StaleOverrides:
    """An entry with a `digest` says what it is about. For the others, that is remembered.

    The store remembers, in `seen`: under `last ID` the sources of the last report, and under
    `decided ID` a decision with the sources that it was about. A file beside the overrides
    remembers the latter by the name in the entry, since a name outlives ids and output folders.
    """

    def __init__(self, seen: Mapping[str, str], file: Path, written: Written) -> None:
        self._before, self._file = seen, file
        self._on_file = read_toml(file, _SeenFile, FORMAT).decided if file.exists() else {}
        names = {_name(entry) for _, each in written.files for entry in each.override}
        names |= {f"corrections/{correction.folder.name}" for correction in written.corrections}
        # An entry that matches nobody today may do so tomorrow, so it is not forgotten.
        self._by_name = {name: was for name, was in self._on_file.items() if name in names}
        self.seen = dict(seen)
        self.taken_on_trust: list[str] = []
        """The hand-ins with a decision of which nothing says what sources it was about."""

    def check(self, hand_in: HandIn, student: str, dossier: Dossier) -> str:
        """The digest of the other sources that its decisions were about, if they were."""
        digest = hand_in.digest[:SHOWN_DIGITS]
        last = f"last {hand_in.id}", f"last of {' '.join(sorted(words(student or hand_in.id)))}"
        # A new entry was written with the last run's report in view, not this one's.
        reported = next(filter(None, map(self._before.get, last)), "")
        self.seen |= dict.fromkeys(last, digest)
        by_id = f"decided {hand_in.id}"
        self.seen.pop(by_id, None)
        stated = [filed.entry.digest for filed in dossier.entries if filed.entry.digest]
        is_confirmed = any(map(hand_in.digest.startswith, stated))
        stale = ""
        for name, decision, about in _decisions(dossier, next(iter(stated), None)):
            if not about:
                known = self._on_file.get(name, ""), self._before.get(by_id, "")
                earlier = (was.split()[-1] for was in known if was.startswith(f"{decision} "))
                about = digest if is_confirmed else next(earlier, reported)
                if not about:
                    about = digest
                    self.taken_on_trust.append(hand_in.id)
                self._by_name[name] = f"{decision} {about}"
            self.seen.setdefault(by_id, f"{decision} {about}")
            if not (is_confirmed or hand_in.digest.startswith(about)):
                stale = stale or about
        return stale

    def remember(self) -> None:
        """Where the course folder is read-only, the store's memory has to do."""
        if self._by_name != self._on_file:
            text = msgspec.toml.encode(_SeenFile(FORMAT, self._by_name), order="deterministic")
            with suppress(OSError):
                write_atomically(self._file, _HEADER + text)


def _decisions(dossier: Dossier, stated: str | None) -> Iterator[tuple[str, str, str | None]]:
    """Of each: the name that it was written under, what it decides, and its own digest.

    A corrected copy goes by the digest that an entry states. So the app's copies need no line in
    the file, over which tutors would have merge conflicts.
    """
    for filed in dossier.entries:
        if decision := _decision(filed.entry):
            yield _name(filed.entry), decision, filed.entry.digest
    if correction := dossier.correction:
        name = f"corrections/{correction.folder.name}"
        yield name, correction.copy.digest[:SHOWN_DIGITS], stated


def _name(entry: Override) -> str:
    return str(entry.id) if entry.person is None else f"{entry.id}/{entry.person}"


def _decision(entry: Override) -> str:
    """Rewording the reason for a score, or the comment on it, is no new decision."""
    decided = {k: v for k, v in entry.decided().items() if k not in _NOT_ABOUT_SOURCES}
    comment = decided.pop("comment", "")
    if not decided:
        return comment and _short_hash(comment.encode())
    rest = {key: value for key, value in decided.items() if key not in ("score", "late_penalty")}
    more = f"/{_short_hash(msgspec.json.encode(rest, order='sorted'))}" if rest else ""
    return f"{entry.score}/{entry.late_penalty}{more}"


def _short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:SHOWN_DIGITS]
