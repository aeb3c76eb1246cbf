"""Corrected copies: the files in corrections/ID/ are laid over the version that counts."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, starmap
from pathlib import Path

from grader.course.marking.mailed import Mail, archives_of, read_mail
from grader.decoding import read_text
from grader.errors import InputError
from grader.intake.collect import read_hand_in
from grader.intake.limits import MAX_SOURCE_BYTES, MAX_SOURCES
from grader.intake.wanted import Wanted
from grader.languages.base import looks_like_backup
from grader.languages.registry import language_of
from grader.messages import Message, message
from grader.model.hand_in import HandIn, SourceFile

DEDUCTION = "corrected-copy"
"""The name of the deduction that a corrected copy made in the app comes with."""
ARCHIVE = "archive"
"""The name of the mailed version that an archive in corrections/ID/ is."""
_CONFLICT_MARKER = re.compile(r"^(<{7}|>{7}) \S", re.MULTILINE)


@dataclass(frozen=True)
class Correction:
    folder: Path
    copy: HandIn
    """Its loose files, read like a hand-in."""
    as_saved: dict[str, str]
    """Its sources by path. Without the rest of the hand-in, intake may rename or skip some."""
    digest: str = ""
    """Of everything in the folder."""
    archive: Mail | None = None
    """Nobody corrects by packing an archive, so one that lies here is the student's own."""

    @property
    def has_sources(self) -> bool:
        return bool(self.copy.files or self.as_saved)

    def problem(self, upload: HandIn | None = None) -> Message | None:
        """Why it cannot be graded."""
        replaces_one = upload and any(file.path in self.as_saved for file in upload.files)
        has_code = any(file.text.strip() for file in self.copy.files)
        if self.copy.refusal or has_code or replaces_one:
            return self.copy.refusal
        return self.archive.problem if self.archive else message("marking.no_sources")


def read_correction(folder: Path, wanted: Wanted) -> Correction:
    if not folder.is_dir():
        return Correction(folder, HandIn("", (), refusal=message("marking.no_folder")), {})
    whole = read_hand_in(folder, wanted)
    archives = [folder / path for path in archives_of(whole)]
    sources = (p for p in folder.rglob("*") if language_of(p.name) and not p.is_symlink())
    loose = list(islice((p for p in sources if p.is_file() and p not in archives), MAX_SOURCES))
    as_saved = {}
    for path in loose:
        with suppress(InputError):  # Intake names the cause, unless the file is clutter.
            as_saved[path.relative_to(folder).as_posix()] = read_text(path, MAX_SOURCE_BYTES)
    if not archives:
        return Correction(folder, whole, as_saved, whole.digest)
    beside = [top for top in folder.iterdir() if not any(a.is_relative_to(top) for a in archives)]
    mail = read_mail(ARCHIVE, folder, wanted, ignore=[*loose, *beside])
    copy = read_hand_in(folder, wanted, ignore=[*archives, *filter(_is_other, folder.rglob("*"))])
    return Correction(folder, copy if loose else HandIn("", ()), as_saved, whole.digest, mail)


def _is_other(path: Path) -> bool:
    return not (path.is_dir() or language_of(path.name))


def corrected(hand_in: HandIn, correction: Correction, wanted: Wanted) -> HandIn:
    """A file under its own name counts, whatever copies of it lie beside it."""
    saved, own = correction.as_saved, {file.path for file in hand_in.files}
    in_place = {path: text for path, text in saved.items() if path in own}
    texts = {}
    files = correction.copy.files
    for file in [each for each in files if not _is_backup(each, wanted)] or files:
        is_renamed = file.path not in saved
        if not (is_renamed and file.text in in_place.values()):
            texts[path_meant(file.path, hand_in, wanted)] = saved.get(file.path, file.text)
    return hand_in.laid_over(starmap(SourceFile, (texts | in_place).items()), correction.copy.data)


def _is_backup(file: SourceFile, wanted: Wanted) -> bool:
    """One that grading could start from by mistake."""
    return (
        looks_like_backup(file)
        and bool(wanted.tasks_accepting(file))
        and not wanted.has_name(file.path)
    )


def path_meant(path: str, hand_in: HandIn, wanted: Wanted) -> str:
    """A bare `Fizz.java` replaces the only file of that name, however deep that lies."""
    name = path.rpartition("/")[2]
    namesakes = [file.path for file in hand_in.files if file.path.rpartition("/")[2] == name]
    return namesakes[0] if len(namesakes) == 1 and (name == path or wanted.has_name(name)) else path


def has_conflict(text: str, original: str) -> bool:
    """Whether git has left conflict markers in it that are not the student's own."""
    return len(_CONFLICT_MARKER.findall(text)) > len(_CONFLICT_MARKER.findall(original))
