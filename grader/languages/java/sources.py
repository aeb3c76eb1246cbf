"""Decides what the compiler gets to see of a Java project."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from grader.languages.base import looks_like_backup
from grader.languages.java.outline import outline
from grader.model.hand_in import SourceFile

_MAX_TYPES = 500
"""Of one file, that other files can find by name."""
_NEW_RANDOM = re.compile(
    r"(\bnew\s++(?:java\.util\.)?(?:Splittable)?Random\s*+\(\s*+)"
    r"(?:System\.(?:currentTimeMillis|nanoTime)\(\))?(?=\s*+\))"
)
_SEED = "java.lang.Double.doubleToLongBits(java.lang.Math.random())"


def by_type_name(
    roots: Sequence[SourceFile], files: Sequence[SourceFile], given: Collection[str] = ()
) -> dict[str, SourceFile]:
    """The types of the first root, then every type that the roots may need, but for the `given`
    ones of the course's library. Of two files that declare one type, the one nearer to the first
    root counts, and of equally near ones the one that is named after the type."""
    entry = roots[0]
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
    own = outline(entry.text)
    sources = {own.full_name(name): entry for name in own.types[:_MAX_TYPES] or ["Unnamed"]}
    needed = {entry.path}
    pending = [*roots[1:], entry]
    while pending:
        for name in sorted(outline(pending.pop().text).mentions & offers.keys()):
            for _, full_name, file in sorted(offers.pop(name), key=lambda offer: offer[0]):
                is_used = full_name not in given and sources.setdefault(full_name, file) is file
                if is_used and file.path not in needed:
                    needed.add(file.path)
                    pending.append(file)
    # A package that is imported has to exist, though nothing in it is used.
    for name in sources:
        packages.pop(name.rpartition(".")[0], None)
    imported = {name for file in set(sources.values()) for name in outline(file.text).imported}
    empty = (each for name, each in packages.items() if name.rpartition(".")[2] in imported)
    return sources | {name: file for name, file in empty if name not in given}


def seeded(file: SourceFile) -> SourceFile:
    """Makes `new Random()` draw its seed from Math.random(), which the guest seeds for each run."""
    if "Random" not in file.text:
        return file
    pieces, done = [], 0
    for found in _NEW_RANDOM.finditer(outline(file.text).code):
        pieces += [file.text[done : found.end(1)], _SEED]
        done = found.end()
    return SourceFile(file.path, "".join(pieces) + file.text[done:])
