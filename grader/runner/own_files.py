"""Lays out a hand-in's files for its scratch folder, and picks the folder that it starts in."""

import re
from collections.abc import Sequence

from grader.model.command import Scratch
from grader.model.hand_in import DataFile, Files

_FIRST_NAME_OF_A_PATH = re.compile(r"""["'](?:\.?/)?([^"'/\\\n]{1,100})(?=["'/\\])""")


def scratch_for(entry: str, sources: Files, data: Sequence[DataFile]) -> Scratch:
    files = [(file.path, file.text.encode("utf-8", "replace")) for file in sources]
    files += [(file.path, file.content) for file in data]
    return Scratch(tuple(files), _working_folder(entry, sources, [path for path, _ in files]))


def _working_folder(entry: str, sources: Files, paths: list[str]) -> str:
    """Editors start a program in its own folder or in the project's. Its paths show which."""
    parts = entry.split("/")[:-1]
    folders = ["".join(f"{part}/" for part in parts[:n]) for n in range(len(parts), -1, -1)]
    if len(folders) == 1:
        return ""
    quoted = {name for file in sources for name in _FIRST_NAME_OF_A_PATH.findall(file.text)}

    def paths_that_work(folder: str) -> int:
        inside = (path.removeprefix(folder) for path in paths if path.startswith(folder))
        return len(quoted & {path.partition("/")[0] for path in inside})

    return max(folders, key=paths_that_work)
