"""Decides what the compiler gets to see of a Java project."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.languages.base import looks_like_backup
from grader.languages.java.outline import outline
from grader.model.hand_in import SourceFile

PACKAGE = "de.uniwue.gdp.labyrinth"
MAZE = f"{PACKAGE}.model.Maze"
LIBRARY = (MAZE, f"{PACKAGE}.examples.Examples", f"{PACKAGE}.examples.ExampleMaze")

_DIRECTION_AS_TYPE = re.compile(r"\bDirection(\s++\w|\s*+[\[>]|\.values|\.class)")
_OWN_DIRECTION = re.compile(r"\b(enum|class)\s++Direction\b")
_NEW_RANDOM = re.compile(
    r"(\bnew\s++(?:java\.util\.)?(?:Splittable)?Random\s*+\(\s*+)"
    r"(?:System\.(?:currentTimeMillis|nanoTime)\(\))?(?=\s*+\))"
)
_SEED = "java.lang.Double.doubleToLongBits(java.lang.Math.random())"


def by_type_name(entry: SourceFile, files: Sequence[SourceFile]) -> dict[str, SourceFile]:
    """The Explorer first. Of two files that declare one type, the one nearer to it counts, and of
    equally near ones the one that is named after the type."""
    around_entry = set(PurePosixPath(entry.path).parents)

    def distance(declaration: tuple[str, str, SourceFile]) -> tuple[int, ...]:
        name, _, file = declaration
        path = PurePosixPath(file.path)
        shared = around_entry.intersection(path.parents)
        flaws = path.stem != name, looks_like_backup(file)
        return file is not entry, -len(shared), *flaws, len(file.path)

    declarations: list[tuple[str, str, SourceFile]] = []
    for file in files:
        declared = outline(file.text)
        # A file that is too broken to declare anything should still be blamed for it.
        for name in declared.types or [PurePosixPath(file.path).stem]:
            declarations.append((name, declared.full_name(name), file))
    sources = {outline(entry.text).full_name("Explorer"): entry}
    for _, full_name, file in sorted(declarations, key=distance):
        if full_name not in LIBRARY:
            sources.setdefault(full_name, file)
    return sources


def library_copy(files: Sequence[SourceFile]) -> SourceFile | None:
    """The student's own Maze.java."""
    for file in files:
        declared = outline(file.text)
        if MAZE in map(declared.full_name, declared.types):
            return file
    return None


def likely_forms(entry: SourceFile, copy: SourceFile | None) -> tuple[str, str]:
    """Only the order of trying: what counts is which one compiles."""
    if copy:
        is_enum = re.search(r"\benum\s++Direction\b", outline(copy.text).code) is not None
    else:
        code = outline(entry.text).code
        is_enum = bool(_DIRECTION_AS_TYPE.search(code)) and not _OWN_DIRECTION.search(code)
    return ("enum", "int") if is_enum else ("int", "enum")


def seeded(file: SourceFile) -> SourceFile:
    """Makes `new Random()` draw its seed from Math.random(), which the guest seeds per maze."""
    if "Random" not in file.text:
        return file
    pieces, done = [], 0
    for found in _NEW_RANDOM.finditer(outline(file.text).code):
        pieces += [file.text[done : found.end(1)], _SEED]
        done = found.end()
    return SourceFile(file.path, "".join(pieces) + file.text[done:])
