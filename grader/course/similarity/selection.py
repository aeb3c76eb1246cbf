"""Chooses the files of a hand-in that are compared: its Explorers and what they use."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.languages.registry import language_named, language_of, outline
from grader.model.hand_in import SourceFile


def files_by_language(files: Sequence[SourceFile]) -> dict[str, list[SourceFile]]:
    """The Explorers come first. With no Explorer, every file counts but the course's library."""
    own: dict[str, list[SourceFile]] = defaultdict(list)
    for file in files:
        language = language_named(language_of(file.path) or "")
        if PurePosixPath(file.path).name not in language.library_files or _explores(file):
            own[language.name].append(file)
    used = {language: _used_by_explorers(group) for language, group in own.items()}
    return {language: group for language, group in used.items() if group} or dict(own)


def _explores(file: SourceFile) -> bool:
    return outline(file).declares_explorer or outline(file).method_line > 0


def _used_by_explorers(files: list[SourceFile]) -> list[SourceFile]:
    providers: dict[str, list[SourceFile]] = defaultdict(list)
    for file in files:
        path = PurePosixPath(file.path)
        # A file such as __init__ stands for its folder.
        for name in (
            path.parent.name if path.stem[:2] == "__" else path.stem,
            *outline(file).types,
        ):
            providers[name].append(file)
    used = list(filter(_explores, files))
    seen = set(used)
    for user in used:  # It grows on the way.
        for name in sorted(outline(user).mentions & providers.keys()):
            new = [file for file in dict.fromkeys(providers.pop(name)) if file not in seen]
            used += new
            seen.update(new)
    return used
