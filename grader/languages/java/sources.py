"""Decides what the compiler gets to see of a Java project."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.languages.base import looks_like_backup
from grader.languages.java.outline import outline
from grader.model.hand_in import SourceFile

PACKAGE = "de.uniwue.gdp.labyrinth"
MAZE = f"{PACKAGE}.model.Maze"
LIBRARY = (MAZE, f"{PACKAGE}.examples.Examples", f"{PACKAGE}.examples.ExampleMaze")

_MAX_TYPES = 500
"""Of one file, that other files can find by name."""
_DIRECTION_AS_TYPE = re.compile(r"\bDirection(\s++\w|\s*+[\[>]|\.values|\.class)")
_OWN_DIRECTION = re.compile(r"\b(enum|class)\s++Direction\b")
_NEW_RANDOM = re.compile(
    r"(\bnew\s++(?:java\.util\.)?(?:Splittable)?Random\s*+\(\s*+)"
    r"(?:System\.(?:currentTimeMillis|nanoTime)\(\))?(?=\s*+\))"
)
_PACKAGE_LINE = re.compile(r"\s*+package\b[^;]*+;")
_PLACE_OF_MAZE = re.compile(r"\bimport\s++(?:static\s++)?((?:\w++\.){0,20}?Maze)\b")
_SEED = "java.lang.Double.doubleToLongBits(java.lang.Math.random())"


def by_type_name(
    entry: SourceFile, files: Sequence[SourceFile], also: Sequence[SourceFile] = ()
) -> dict[str, SourceFile]:
    """The Explorer first, then every type that it may need. Of two files that declare one type, the
    one nearer to it counts, and of equally near ones the one that is named after the type.

    The types in `also` count as needed."""
    around_entry = set(PurePosixPath(entry.path).parents)
    offers: dict[str, list[tuple[tuple[int, ...], str, SourceFile]]] = defaultdict(list)
    packages: dict[str, tuple[str, SourceFile]] = {}
    for file in files:
        source, path = outline(file.text), PurePosixPath(file.path)
        nearness = file.path != entry.path, -len(around_entry.intersection(path.parents))
        stem, flaws = path.stem, (looks_like_backup(file), len(file.path))
        # A file that is too broken to declare anything should still be blamed for it.
        for name in source.types[:_MAX_TYPES] or [stem.replace(" ", "_")]:
            offers[name].append(((*nearness, name != stem, *flaws), source.full_name(name), file))
            packages.setdefault(source.package, (source.full_name(name), file))
    sources = {outline(entry.text).full_name("Explorer"): entry}
    needed = {entry.path}
    pending = [*also, entry]
    while pending:
        for name in sorted(outline(pending.pop().text).mentions & offers.keys()):
            for _, full_name, file in sorted(offers.pop(name), key=lambda offer: offer[0]):
                is_used = full_name not in LIBRARY and sources.setdefault(full_name, file) is file
                if is_used and file.path not in needed:
                    needed.add(file.path)
                    pending.append(file)
    # A package that is imported has to exist, though nothing in it is used.
    for name in sources:
        packages.pop(name.rpartition(".")[0], None)
    imported = {name for file in set(sources.values()) for name in outline(file.text).imported}
    empty = (each for name, each in packages.items() if name.rpartition(".")[2] in imported)
    return sources | {name: file for name, file in empty if name not in LIBRARY}


def library_copy(files: Sequence[SourceFile]) -> SourceFile | None:
    """The student's own Maze.java."""
    for file in files:
        declared = outline(file.text)
        if MAZE in map(declared.full_name, declared.types):
            return file
    return None


def likely_forms(entry: SourceFile, copy: SourceFile | None) -> tuple[str, str]:
    """Both forms of Maze, in the order to try them. What counts is which one compiles."""
    if copy:
        is_enum = re.search(r"\benum\s++Direction\b", outline(copy.text).code) is not None
    else:
        code = outline(entry.text).code
        is_enum = bool(_DIRECTION_AS_TYPE.search(code)) and not _OWN_DIRECTION.search(code)
    return ("enum", "int") if is_enum else ("int", "enum")


def with_library(file: SourceFile) -> SourceFile:
    """Points a file to the course's Maze, in place of a copy that has stayed at home."""
    source = outline(file.text)
    start = found.end() if (found := _PACKAGE_LINE.match(source.code)) else 0
    pieces, done = [file.text[:start], f"import {MAZE};"], start
    for found in _PLACE_OF_MAZE.finditer(source.code, start):
        pieces += [file.text[done : found.start(1)], MAZE]
        done = found.end(1)
    return SourceFile(file.path, "".join(pieces) + file.text[done:])


def seeded(file: SourceFile) -> SourceFile:
    """Makes `new Random()` draw its seed from Math.random(), which the guest seeds per maze."""
    if "Random" not in file.text:
        return file
    pieces, done = [], 0
    for found in _NEW_RANDOM.finditer(outline(file.text).code):
        pieces += [file.text[done : found.end(1)], _SEED]
        done = found.end()
    return SourceFile(file.path, "".join(pieces) + file.text[done:])
