"""Tells the maze files in a folder from whatever else collects there."""

from pathlib import Path

from grader.errors import InputError

MAZE_SUFFIXES = (".txt", ".maze", "")
_PROSE = ("readme", "license", "licence", "liesmich")
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__")


def maze_files(folder: Path) -> tuple[list[Path], list[str]]:
    """The files by name, and a notice for each thing that a person might have meant as one."""
    try:
        entries = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        raise InputError(f"{folder}: cannot be read as a folder: {error.strerror}") from error
    files, notices = [], []
    for path in entries:
        name = path.name.lower()
        if name.startswith((".", "~$")) or name.endswith("~") or name in _CLUTTER:
            continue
        if path.is_dir():
            notices.append(f"{path}: skipped, because folders in a maze folder are not searched")
        elif path.stem.lower() in _PROSE:
            notices.append(f"{path}: skipped, because its name says that it is no maze")
        elif path.suffix.lower() not in MAZE_SUFFIXES:
            notices.append(f"{path}: skipped, because maze files end in .txt or .maze")
        else:
            files.append(path)
    if not files:
        raise InputError(f"{folder}: holds no maze file (*.txt or *.maze)")
    return files, notices
