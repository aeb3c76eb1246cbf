"""Mailed versions: work that a student sent outside the LMS, kept in mailed/ID/."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.intake.collect import read_hand_in
from grader.intake.wanted import Wanted
from grader.messages import Message, message
from grader.model.hand_in import HandIn

LOOSE = "mailed"
"""The name of the version that lies in mailed/ID/ itself."""
_NUMBER = re.compile(r"\d{1,9}")
_TIME = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[_ T](\d\d)[.:-]?(\d\d))?")


@dataclass(frozen=True)
class Mail:
    """One mailed version."""

    name: str
    folder: Path
    content: HandIn
    """The folder read like a hand-in, so it may hold whatever a student could have uploaded."""
    beside: tuple[Path, ...] = ()
    """What lies in its folder without belonging to it."""
    needs_code: bool = True
    """False on a sheet that people mark alone."""

    @property
    def digest(self) -> str:
        return self.content.digest if self.needs_code else self.content.fingerprint

    @property
    def number(self) -> int:
        return _number(self.name)

    @property
    def is_archive(self) -> bool:
        return bool(archives_of(self.content))

    @property
    def time(self) -> datetime | None:
        """When it counts as handed in, on the course's clock, if its name says so."""
        if found := _TIME.search(self.name):
            year, month, day, hour, minute = (int(part or 0) for part in found.groups())
            with suppress(ValueError):
                return datetime(year, month, day, hour, minute)
        return None

    @property
    def problem(self) -> Message | None:
        """Why it cannot be graded."""
        has_code = any(file.text.strip() for file in self.content.files)
        has_work = has_code or (not self.needs_code and self.content.others)
        return self.content.refusal or (None if has_work else message("marking.no_sources"))


@dataclass(frozen=True)
class MailFolder:
    """All that one student has mailed."""

    folder: Path
    mails: tuple[Mail, ...]
    """The oldest first."""


def read_mail_folder(folder: Path, wanted: Wanted) -> MailFolder:
    """Each subfolder whose name starts with a digit is a version, and all the rest is one more."""
    if not folder.is_dir():
        unread = HandIn("", (), refusal=message("marking.no_folder"))
        return MailFolder(folder, (Mail(LOOSE, folder, unread),))
    entries = [each for each in folder.glob("[!.]*") if _holds_files(each)]
    numbered = [e for e in entries if _NUMBER.match(e.name) and e.is_dir() and not e.is_symlink()]
    numbered.sort(key=lambda each: (_number(each.name), each.name))
    loose = (
        [read_mail(LOOSE, folder, wanted, ignore=numbered)] if len(entries) > len(numbered) else []
    )
    return MailFolder(folder, (*loose, *(read_mail(each.name, each, wanted) for each in numbered)))


def read_mail(name: str, folder: Path, wanted: Wanted, ignore: Collection[Path] = ()) -> Mail:
    return Mail(
        name,
        folder,
        read_hand_in(folder, wanted, ignore=ignore),
        tuple(ignore),
        bool(wanted.requests),
    )


def next_name(earlier: Iterable[Mail], time: datetime | None, digest: str) -> str:
    """Such as `2_2026-01-14_1030_9f3a`. The digits of the digest keep two clones' mails apart."""
    number = 1 + max((mail.number for mail in earlier), default=0)
    return f"{number}_{f'{time:%Y-%m-%d_%H%M}_' if time else ''}{digest[:4]}"


def archives_of(content: HandIn) -> list[str]:
    """The paths of the archives that were unpacked to read it."""
    return [str(note.params["path"]) for note in content.notes if note.key == "intake.unpacked"]


def _number(name: str) -> int:
    return int(found[0]) if (found := _NUMBER.match(name)) else 0


def _holds_files(path: Path) -> bool:
    return not path.is_dir() or any(not each.is_dir() for each in path.rglob("[!.]*"))
