"""Decides which language a hand-in is in, and which of its files is the Explorer."""

from dataclasses import dataclass

from grader.languages.base import Language
from grader.languages.java.language import Java
from grader.languages.python.language import Python
from grader.model.hand_in import HandIn, SourceFile

LANGUAGES: dict[str, Language] = {"java": Java(), "python": Python()}
_PLACEHOLDERS = ("raise NotImplementedError", "throw new UnsupportedOperationException")


@dataclass(frozen=True)
class Choice:
    language: Language | None
    files: tuple[SourceFile, ...] = ()
    """Those of that language."""
    entry: SourceFile | None = None
    rivals: tuple[SourceFile, ...] = ()
    """Other Explorers, which differ from the chosen one."""


def choose_explorer(hand_in: HandIn) -> Choice:
    choices = [
        _choose_in(language, files)
        for language in LANGUAGES.values()
        if (files := tuple(f for f in hand_in.files if f.path.endswith(language.suffix)))
    ]
    if len(choices) <= 1:
        return choices[0] if choices else Choice(None)
    # The kit has a starter for each language, and the unused one is often handed in too.
    choices.sort(key=lambda c: (_promise(c), not _has_placeholder(c.entry)), reverse=True)
    best, other = choices
    if other.entry and _promise(other) == _promise(best):
        return Choice(best.language, best.files, best.entry, (*best.rivals, other.entry))
    return best


def languages_of(hand_in: HandIn) -> set[str]:
    """The toolchain that it needs, if any. Only a mix of languages takes a closer look."""
    present = {
        name
        for name, language in LANGUAGES.items()
        if any(file.path.endswith(language.suffix) for file in hand_in.files)
    }
    language = choose_explorer(hand_in).language if len(present) > 1 else None
    return {language.name} if language else present


def _choose_in(language: Language, files: tuple[SourceFile, ...]) -> Choice:
    if not (explorers := language.explorers(files)):
        return Choice(language, files)
    # An untouched starter must not stand in the way of a solution in another folder.
    entry = next((f for f in explorers if not _is_starter(language, f)), explorers[0])
    return Choice(language, files, entry, tuple(f for f in explorers if f.text != entry.text))


def _has_placeholder(file: SourceFile | None) -> bool:
    return file is not None and any(text in file.text for text in _PLACEHOLDERS)


def _is_starter(language: Language, file: SourceFile) -> bool:
    return _has_placeholder(file) and not language.walks(file)


def _promise(choice: Choice) -> tuple[bool, bool]:
    """Whether there is an Explorer, and whether it or a helper walks."""
    language, entry = choice.language, choice.entry
    if not (language and entry):
        return False, False
    return True, not _is_starter(language, entry) and any(map(language.walks, choice.files))
