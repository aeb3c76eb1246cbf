"""Tells the maze files in a folder from whatever else collects there."""

from pathlib import Path

from grader.errors import InputError
from grader.files import is_clutter
from grader.messages import Message, message

MAZE_SUFFIXES = (".txt", ".maze", "")
_PROSE = ("readme", "license", "licence", "liesmich")


def maze_files(folder: Path) -> tuple[list[Path], list[Message]]:
    """The files by name, and a notice for each thing that a person might have meant as one."""
    try:
        entries = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        raise InputError(f"{folder}: cannot be read as a folder: {error.strerror}") from error
    files, notices = [], []
    for path in entries:
        if is_clutter(path.name):
            continue
        if path.is_dir():
            notices.append(message("notices.skipped_folder", path=str(path)))
        elif path.stem.lower() in _PROSE:
            notices.append(message("notices.skipped_prose", path=str(path)))
        elif path.suffix.lower() not in MAZE_SUFFIXES:
            notices.append(message("notices.skipped_suffix", path=str(path)))
        else:
            files.append(path)
    if not files:
        raise InputError(f"{folder}: holds no maze file (*.txt or *.maze)")
    return files, notices
