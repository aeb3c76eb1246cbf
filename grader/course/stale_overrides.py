"""Notices that a hand-in's sources are not those that people decided about."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.config.toml_file import read_toml
from grader.course.marking.digests import (
    NO_UPLOAD,
    SHOWN_DIGITS,
    UNKNOWN,
    WorkDigest,
    short_hash,
    work_digest,
)
from grader.course.marking.dossiers import Dossier
from grader.course.marking.files import Written
from grader.course.overrides import DIGEST_KEYS, Override
from grader.files import write_atomically
from grader.lms.sheets.spelling import words
from grader.model.hand_in import HandIn

FORMAT = 1
_HEADER = b"# The sources that each decision was about. `grade` writes this; keep it in git.\n"
# An extension expects new sources, and who marks or shares a hand-in does not rest on them.
_NOT_ABOUT_SOURCES = {"extension", "tutor", "partners", *DIGEST_KEYS}


class _SeenFile(msgspec.Struct):
    format: int = FORMAT
    decided: dict[str, str] = {}


@dataclass(frozen=True)
class _Decision:
    name: str
    """What it was written under."""
    summary: str
    """Changes when it decides something else."""
    digest: str | None
    fits: Callable[[str], bool]
    needs_history: bool = True
    """Whether it is in doubt where nothing says what it was about."""


class StaleOverrides:
    """An entry with a `digest` says what it is about. For the others, that is remembered.

    The store remembers, in `seen`: under `last ID` the sources of the last report, and under
    `decided ID` a decision with the sources that it was about. A file beside the overrides
    remembers the latter by the name in the entry, since a name outlives ids and output folders.
    """

    def __init__(self, seen: Mapping[str, str], file: Path, written: Written) -> None:
        self._before, self._file = seen, file
        self.on_file = read_toml(file, _SeenFile, FORMAT).decided if file.exists() else {}
        names = {_name(entry) for _, each in written.files for entry in each.override}
        names |= {_folder_name(each.folder) for each in written.corrections}
        names |= {_folder_name(each.folder) for each in written.mailed}
        # An entry that matches nobody today may do so tomorrow, so it is not forgotten.
        self._by_name = {name: was for name, was in self.on_file.items() if name in names}
        self.seen = dict(seen)

    def digest_of(self, upload: HandIn, dossier: Dossier) -> WorkDigest:
        key = f"unread {upload.id}"
        first = self.seen.setdefault(key, upload.fingerprint) if upload.fingerprint else ""
        return work_digest(upload, dossier.mailed, first)

    def check(self, hand_in_id: str, student: str, dossier: Dossier, work: WorkDigest) -> str:
        """The digest of the other sources that its decisions were about, if they were."""
        last = f"last {hand_in_id}", f"last of {' '.join(sorted(words(student or hand_in_id)))}"
        # A new entry was written with the last run's report in view, not this one's.
        reported = next(filter(None, map(self._before.get, last)), "")
        self.seen |= dict.fromkeys(last, str(work))
        by_id = f"decided {hand_in_id}"
        self.seen.pop(by_id, None)
        stated = [filed.entry.digest for filed in dossier.entries if filed.entry.digest]
        is_confirmed = any(map(work.fits, stated))
        stale = ""
        for each in _decisions(dossier, next(iter(stated), None), work):
            if not (about := each.digest):
                known = self.on_file.get(each.name, ""), self._before.get(by_id, "")
                earlier = (was.split()[-1] for was in known if was.startswith(f"{each.summary} "))
                otherwise = UNKNOWN if each.needs_history else str(work)
                about = str(work) if is_confirmed else next(earlier, reported) or otherwise
                self._by_name[each.name] = f"{each.summary} {about}"
            self.seen.setdefault(by_id, f"{each.summary} {about}")
            if not (is_confirmed or each.fits(about)):
                stale = stale or about
        return stale

    def first_reviewed(self, hand_in_id: str, work: WorkDigest, graded: str | None) -> str | None:
        """What was graded when a review was first seen. `graded` is None while there is none."""
        key = f"reviewed {hand_in_id}"
        about, _, then = self.seen.pop(key, "").partition(" ")
        if graded is None:
            return None
        then = then if about and work.fits(about) else graded[:SHOWN_DIGITS]
        self.seen[key] = f"{work} {then}"
        return then

    def remember(self) -> None:
        """Where the course folder is read-only, the store's memory has to do."""
        if self._by_name != self.on_file:
            text = msgspec.toml.encode(_SeenFile(FORMAT, self._by_name), order="deterministic")
            with suppress(OSError):
                write_atomically(self._file, _HEADER + text)


def _decisions(dossier: Dossier, stated: str | None, work: WorkDigest) -> Iterator[_Decision]:
    """A corrected copy and mailed versions go by the digest that an entry states.

    So those of the app need no line in the file, over which tutors would have merge conflicts.
    """
    for filed in dossier.entries:
        if summary := _summary(filed.entry):
            yield _Decision(_name(filed.entry), summary, filed.entry.digest, work.fits)
    if correction := dossier.correction:
        summary = correction.digest[:SHOWN_DIGITS]
        yield _Decision(_folder_name(correction.folder), summary, stated, work.fits)
    if dossier.mail_folder and dossier.mailed:
        name, is_only_work = _folder_name(dossier.mail_folder), work.fits_upload(NO_UPLOAD)
        yield _Decision(name, work.mailed, stated, work.fits_upload, not is_only_work)


def _folder_name(folder: Path) -> str:
    return f"{folder.parent.name}/{folder.name}"


def _name(entry: Override) -> str:
    return str(entry.id) if entry.person is None else f"{entry.id}/{entry.person}"


def _summary(entry: Override) -> str:
    """Rewording the reason for a score, or the comment on it, is no new decision."""
    decided = {k: v for k, v in entry.decided().items() if k not in _NOT_ABOUT_SOURCES}
    comment = decided.pop("comment", "")
    if not decided:
        return comment and short_hash(comment.encode())
    rest = {key: value for key, value in decided.items() if key not in ("score", "late_penalty")}
    more = f"/{short_hash(msgspec.json.encode(rest, order='sorted'))}" if rest else ""
    return f"{entry.score}/{entry.late_penalty}{more}"
