"""What the maze asks a hand-in to contain, and which of its files is the Explorer."""

from collections.abc import Sequence
from dataclasses import replace

from grader.config.maze import JAVA_PACKAGE, Maze
from grader.exercises.maze.languages.outline import OUTLINES, explorer_outline
from grader.intake.wanted import Choice, Request
from grader.languages.base import Language, looks_like_backup
from grader.languages.registry import LANGUAGES, language_of, outline
from grader.model.hand_in import HandIn, SourceFile


class ExplorerRequest(Request):
    file_names = tuple(each.FILE for each in OUTLINES.values())
    library_files = tuple(name for each in OUTLINES.values() for name in each.LIBRARY_FILES)

    def __init__(self, names: Maze = Maze()) -> None:  # noqa: B008
        self._package = package = names.java_package
        self.packages = (package.replace(".", "/"),) if package else ()
        self.vocabulary = {
            "words": f'AHEAD BACK LEFT RIGHT Direction Maze "{names.wall}" "{names.floor}"',
            "calls": "exploreMaze explore_maze",
            "methods": "height isWall is_wall mark marks walk width",
            "qualifiers": "labyrinth Direction Maze",
        }

    def is_declared_in(self, file: SourceFile) -> bool:
        return explorer_outline(file).declares_explorer

    def is_attempt(self, file: SourceFile) -> bool:
        return explorer_outline(file).names_explorer and not explorer_outline(file).is_starter

    def is_evident(self, file: SourceFile) -> bool:
        return self.is_declared_in(file) and explorer_outline(file).walks

    def compared(self, hand_in: HandIn) -> list[SourceFile]:
        """Every Explorer. Alone on its sheet and with none, every file but the course's library."""
        outlines = ((file, explorer_outline(file)) for file in hand_in.files)
        found = [file for file, each in outlines if each.declares_explorer or each.method_line]
        own = (f for f in hand_in.files if f.path.rpartition("/")[2] not in self.library_files)
        return found if found or self.others else list(own)

    def with_main(self, hand_in: HandIn, paths: Sequence[str]) -> HandIn:
        """The other Explorers are removed."""
        while True:
            choice = self.choose(hand_in)
            if not (rest := {*(file.path for file in choice.mains), *choice.contested} - {*paths}):
                return hand_in
            hand_in = replace(hand_in, files=tuple(f for f in hand_in.files if f.path not in rest))

    def proper_name(self, suffix: str) -> str:
        return OUTLINES[language_of(suffix) or ""].FILE

    def choose(self, hand_in: HandIn) -> Choice:
        return choose_explorer(hand_in, self._package)


def choose_explorer(hand_in: HandIn, package: str = JAVA_PACKAGE) -> Choice:
    cleaned = [SourceFile(file.path, outline(file).cleaned) for file in hand_in.files]
    choices = [
        replace(_choose_in(language, files, package), data=hand_in.data)
        for language in LANGUAGES.values()
        if (files := tuple(file for file in cleaned if file.path.endswith(language.suffix)))
    ]
    if len(choices) <= 1:
        return choices[0] if choices else Choice(None)
    # The kit has a starter for each language, and the unused ones are often handed in too.
    best, *others = sorted(choices, key=_promise, reverse=True)
    equals = (c.entry for c in others if c.entry and _promise(c)[:2] == _promise(best)[:2])
    rivals = (entry for entry in equals if not explorer_outline(entry).is_untouched)
    return replace(best, rivals=(*best.rivals, *rivals))


def languages_of(hand_in: HandIn, package: str) -> set[str]:
    """The toolchain that it needs, if any. Only a mix of languages takes a closer look."""
    present = {name for file in hand_in.files if (name := language_of(file.path))}
    language = choose_explorer(hand_in, package).language if len(present) > 1 else None
    return {language.name} if language else present


def _choose_in(language: Language, files: tuple[SourceFile, ...], package: str) -> Choice:
    def rank(file: SourceFile) -> tuple[int | str, ...]:
        # An untouched starter must not stand in the way of a solution in another folder.
        source = explorer_outline(file)
        flaws = source.is_starter, *(not merit for merit in source.merits(package))
        return *flaws, looks_like_backup(file), len(file.path), file.path

    found = (
        f for f in files if explorer_outline(f).is_named or explorer_outline(f).declares_explorer
    )
    if not (explorers := sorted(found, key=rank)):
        return Choice(language, files)
    entry, *others = explorers
    return Choice(language, files, entry, tuple(f for f in others if f.text != entry.text))


def _promise(choice: Choice) -> tuple[bool, bool, bool]:
    """Whether there is an Explorer, whether it or a helper walks, and whether it is finished."""
    if not choice.entry:
        return False, False, False
    entry = explorer_outline(choice.entry)
    walks = not entry.is_starter and any(explorer_outline(file).walks for file in choice.files)
    return True, walks, not entry.has_placeholder
