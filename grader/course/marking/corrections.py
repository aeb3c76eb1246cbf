"""Corrected copies: the files in corrections/ID/ are graded in place of the hand-in's own."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from grader.decoding import read_text
from grader.errors import InputError
from grader.intake.collect import read_hand_in
from grader.intake.limits import MAX_SOURCE_BYTES, MAX_SOURCES
from grader.intake.names import is_explorer_name
from grader.languages.registry import language_of
from grader.messages import Message, message
from grader.model.hand_in import HandIn, SourceFile


@dataclass(frozen=True)
class Correction:
    folder: Path
    copy: HandIn
    """The folder read like a hand-in, so it may be whatever a student could have sent."""
    as_saved: dict[str, str]
    """Its sources by path. Without the rest of the hand-in, intake may rename or skip some."""

    @property
    def is_whole(self) -> bool:
        """It is an archive, such as a mailed replacement, so nothing of the upload stays."""
        return any(note.key == "intake.unpacked" for note in self.copy.notes)

    def problem(self, upload: HandIn | None = None) -> Message | None:
        """Why it cannot be graded."""
        replaces_one = upload and any(file.path in self.as_saved for file in upload.files)
        has_sources = self.copy.files or replaces_one
        return self.copy.refusal or (None if has_sources else message("marking.no_sources"))


def read_correction(folder: Path) -> Correction:
    if not folder.is_dir():
        return Correction(folder, HandIn("", (), refusal=message("marking.no_folder")), {})
    sources = (p for p in folder.rglob("*") if language_of(p.name) and not p.is_symlink())
    as_saved = {}
    for path in islice(filter(Path.is_file, sources), MAX_SOURCES):
        with suppress(InputError):  # Intake names the cause, unless the file is clutter.
            as_saved[path.relative_to(folder).as_posix()] = read_text(path, MAX_SOURCE_BYTES)
    return Correction(folder, read_hand_in(folder), as_saved)


def corrected(hand_in: HandIn, correction: Correction) -> HandIn:
    if correction.is_whole:
        return HandIn(hand_in.id, correction.copy.files, hand_in.name, hand_in.origin)
    texts = {file.path: file.text for file in hand_in.files}
    in_place = {path: text for path, text in correction.as_saved.items() if path in texts}
    texts |= in_place
    for file in correction.copy.files:
        is_renamed = file.path not in correction.as_saved
        if not (is_renamed and file.text in in_place.values()):
            texts[_path_meant(file.path, hand_in)] = file.text
    files = tuple(SourceFile(path, texts[path]) for path in sorted(texts))
    return replace(hand_in, files=files, refusal=None)


def _path_meant(path: str, hand_in: HandIn) -> str:
    """A bare `Explorer.java` replaces the only file of that name, however deep that lies."""
    name = path.rpartition("/")[2]
    namesakes = [file.path for file in hand_in.files if file.path.rpartition("/")[2] == name]
    return (
        namesakes[0] if len(namesakes) == 1 and (name == path or is_explorer_name(name)) else path
    )
