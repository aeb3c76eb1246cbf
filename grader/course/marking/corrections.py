"""Corrected copies: the files in corrections/ID/ are graded in place of the hand-in's own."""

from dataclasses import dataclass, replace
from pathlib import Path

from grader.intake.collect import read_hand_in
from grader.intake.names import is_explorer_name
from grader.messages import Message, message
from grader.model.hand_in import HandIn, SourceFile


@dataclass(frozen=True)
class Correction:
    folder: Path
    files: tuple[SourceFile, ...]
    digest: str
    is_whole: bool
    """It is an archive, such as a mailed replacement, so nothing of the upload stays."""
    problem: Message | None
    """Why it cannot be graded."""


def read_correction(folder: Path) -> Correction:
    """Read like a hand-in, so it may be whatever a student could have sent."""
    if not folder.is_dir():
        return Correction(folder, (), "", False, message("marking.no_folder"))
    copy = read_hand_in(folder)
    problem = copy.refusal or (None if copy.files else message("marking.no_sources"))
    is_whole = any(note.key == "intake.unpacked" for note in copy.notes)
    return Correction(folder, copy.files, copy.digest, is_whole, problem)


def corrected(hand_in: HandIn, correction: Correction) -> HandIn:
    if correction.is_whole:
        return HandIn(hand_in.id, correction.files, hand_in.name, hand_in.origin)
    files = {file.path: file for file in hand_in.files}
    for file in correction.files:
        path = _path_meant(file.path, hand_in)
        files[path] = SourceFile(path, file.text)
    return replace(hand_in, files=tuple(files[path] for path in sorted(files)), refusal=None)


def _path_meant(path: str, hand_in: HandIn) -> str:
    """A bare `Explorer.java` replaces the only file of that name, however deep that lies."""
    name = path.rpartition("/")[2]
    namesakes = [file.path for file in hand_in.files if file.path.rpartition("/")[2] == name]
    return (
        namesakes[0] if len(namesakes) == 1 and (name == path or is_explorer_name(name)) else path
    )
