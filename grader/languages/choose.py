"""Decides which language a hand-in is in, and which of its files is the Explorer."""

from dataclasses import dataclass, replace

from grader.languages.base import Language, looks_like_backup
from grader.languages.registry import SUFFIXES, language_named, language_of, outline
from grader.model.hand_in import DataFile, HandIn, SourceFile


@dataclass(frozen=True)
class Choice:
    language: Language | None
    files: tuple[SourceFile, ...] = ()
    """Those of that language, without invisible characters."""
    entry: SourceFile | None = None
    rivals: tuple[SourceFile, ...] = ()
    """Other Explorers, which differ from the chosen one."""
    data: tuple[DataFile, ...] = ()


def choose_explorer(hand_in: HandIn) -> Choice:
    cleaned = [SourceFile(file.path, outline(file).cleaned) for file in hand_in.files]
    choices = [
        replace(_choose_in(language_named(name), files), data=hand_in.data)
        for name, suffix in SUFFIXES.items()
        if (files := tuple(file for file in cleaned if file.path.endswith(suffix)))
    ]
    if len(choices) <= 1:
        return choices[0] if choices else Choice(None)
    # The kit has a starter for each language, and the unused ones are often handed in too.
    best, *others = sorted(choices, key=_promise, reverse=True)
    equals = (c.entry for c in others if c.entry and _promise(c)[:2] == _promise(best)[:2])
    rivals = (entry for entry in equals if not outline(entry).is_untouched)
    return replace(best, rivals=(*best.rivals, *rivals))


def languages_of(hand_in: HandIn) -> set[str]:
    """The toolchain that it needs, if any. Only a mix of languages takes a closer look."""
    present = {name for file in hand_in.files if (name := language_of(file.path))}
    language = choose_explorer(hand_in).language if len(present) > 1 else None
    return {language.name} if language else present


def _choose_in(language: Language, files: tuple[SourceFile, ...]) -> Choice:
    def rank(file: SourceFile) -> tuple[int | str, ...]:
        # An untouched starter must not stand in the way of a solution in another folder.
        flaws = outline(file).is_starter, *(not merit for merit in language.merits(file))
        return *flaws, looks_like_backup(file), len(file.path), file.path

    named = f"/{language.explorer_file}".lower()
    found = (
        f for f in files if f"/{f.path}".lower().endswith(named) or outline(f).declares_explorer
    )
    if not (explorers := sorted(found, key=rank)):
        return Choice(language, files)
    entry, *others = explorers
    return Choice(language, files, entry, tuple(f for f in others if f.text != entry.text))


def _promise(choice: Choice) -> tuple[bool, bool, bool]:
    """Whether there is an Explorer, whether it or a helper walks, and whether it is finished."""
    if not choice.entry:
        return False, False, False
    entry = outline(choice.entry)
    walks = not entry.is_starter and any(outline(file).walks for file in choice.files)
    return True, walks, not entry.has_placeholder
