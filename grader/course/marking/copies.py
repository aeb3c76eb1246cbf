"""Writes and removes corrected copies, as part of a save."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from grader.course.marking.addressees import file_stem
from grader.course.marking.corrections import read_correction
from grader.course.marking.saving import Save
from grader.errors import InputError
from grader.intake.limits import MAX_SOURCE_BYTES


def correct(save: Save, hand_in_id: str, texts: Mapping[str, str]) -> None:
    """Puts these files, by path, into the corrected copy."""
    correction = save.decider.decided[hand_in_id].case.dossier.correction
    folder = _folder(save, hand_in_id)
    if correction and correction.is_whole:
        raise InputError(f"The corrected copy is an archive. Unpack it in {folder} to edit it.")
    stored = correction.as_saved if correction else {}
    for path, text in texts.items():
        # A file that a person saved under its bare name stays where it is.
        name = path.rpartition("/")[2]
        if len(text.encode()) > MAX_SOURCE_BYTES:
            raise InputError(f"A source file may have {MAX_SOURCE_BYTES:,} bytes at most.")
        save.write(
            folder / (name if name in stored and path not in stored else path), text.encode()
        )
    save.note_sources(hand_in_id)


def replace_upload(save: Save, hand_in_id: str, name: str, content: bytes) -> None:
    """Makes a mailed source file or archive the corrected copy."""
    if save.decider.decided[hand_in_id].case.dossier.correction:
        raise InputError("It has a corrected copy already. Remove that first.")
    with tempfile.TemporaryDirectory() as trial:
        Path(trial, name).write_bytes(content)
        if problem := read_correction(Path(trial)).problem():
            raise InputError(f"{name}: {problem.text('en')}")
    save.write(_folder(save, hand_in_id) / name, content)
    save.note_sources(hand_in_id)


def remove_correction(save: Save, hand_in_id: str) -> None:
    for path in filter(Path.is_file, _folder(save, hand_in_id).rglob("*")):
        save.write(path, None)
    save.note_sources(hand_in_id)


def _folder(save: Save, hand_in_id: str) -> Path:
    correction = save.decider.decided[hand_in_id].case.dossier.correction
    return (
        correction.folder if correction else save.decider.config.corrections / file_stem(hand_in_id)
    )
