"""Chooses the files of a hand-in that are compared: its Explorers and what they use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from grader.model.hand_in import SourceFile

LANGUAGES = {".java": "java", ".py": "python"}

_DEFINES_EXPLORER = re.compile(
    r"\b(?:class\s+Explorer|def\s+explore_?[mM]aze|String\s+exploreMaze)\b"
)
_JAVA_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")
_PYTHON_IMPORT = re.compile(r"^[ \t]*(?:from|import)\b.*", re.MULTILINE)
_NAME = re.compile(r"\w+")
_LIBRARY = frozenset({"Maze.java", "Examples.java", "ExampleMaze.java", "labyrinth.py"})


def files_by_language(files: Sequence[SourceFile]) -> dict[str, list[SourceFile]]:
    """The Explorers come first. With no Explorer, every file counts but the course's library."""
    own: dict[str, list[SourceFile]] = defaultdict(list)
    for file in files:
        path = PurePosixPath(file.path)
        if path.name not in _LIBRARY or _DEFINES_EXPLORER.search(file.text):
            own[language_of(file)].append(file)
    used = {language: _used_by_explorers(group, language) for language, group in own.items()}
    return {language: group for language, group in used.items() if group} or dict(own)


def language_of(file: SourceFile) -> str:
    return LANGUAGES[file.path[file.path.rindex(".") :]]


def _used_by_explorers(files: list[SourceFile], language: str) -> list[SourceFile]:
    providers: dict[str, list[SourceFile]] = defaultdict(list)
    for file in files:
        for name in _provided(file, language):
            providers[name].append(file)
    used = [file for file in files if _DEFINES_EXPLORER.search(file.text)]
    seen = set(used)
    for user in used:  # It grows on the way.
        for name in sorted(_mentioned(user, language) & providers.keys()):
            new = [file for file in dict.fromkeys(providers.pop(name)) if file not in seen]
            used += new
            seen.update(new)
    return used


def _provided(file: SourceFile, language: str) -> Iterator[str]:
    path = PurePosixPath(file.path)
    yield path.parent.name if path.stem == "__init__" else path.stem
    if language == "java":
        yield from _JAVA_TYPE.findall(file.text)


def _mentioned(file: SourceFile, language: str) -> set[str]:
    text = file.text if language == "java" else "\n".join(_PYTHON_IMPORT.findall(file.text))
    return set(_NAME.findall(text))
