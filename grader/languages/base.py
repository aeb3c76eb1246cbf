"""What every language offers.

The sandbox image imports this with the standard library alone, and a run needs few of the facets.
So each method imports its own.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from grader.languages.outline import Outline, Word
from grader.model.command import Command, Toolchain

if TYPE_CHECKING:
    from grader.config.settings import Settings
    from grader.languages.editing import Editing
    from grader.languages.tracing import TracedCopy, Watcher
    from grader.model.finding import Finding
    from grader.model.hand_in import SourceFile
    from grader.model.program import ProgramFile
    from grader.model.run import Location

_BACKUP = re.compile(
    r"(?<![a-z])(old|alt|backups?|bak|copy|kopie|sicherung|archive?)(?![a-z])", re.IGNORECASE
)


def looks_like_backup(file: SourceFile) -> bool:
    return _BACKUP.search(file.path) is not None


@dataclass(frozen=True)
class CompileError:
    location: Location
    column: int
    text: str


@dataclass(frozen=True)
class Compilation:
    """With neither classes nor errors, the source was too much for the compiler."""

    classes: tuple[ProgramFile, ...] = ()
    errors: tuple[CompileError, ...] = ()


Compile = Callable[[Command, Mapping[str, "SourceFile"], str], Compilation]
"""Takes the compiler's command, the sources by name with the main one first, and options."""


@dataclass(frozen=True)
class Tools:
    settings: Settings
    toolchain: Toolchain
    compile: Compile
    form: str = ""
    """The form of the library to build against, where that is known already."""


class Crashes(Protocol):
    """A language's `crashes` module. A meaning is a finding's code, and maybe a variant."""

    MEANINGS: dict[str, str]
    """The exception classes that have each meaning."""
    BY_TEXT: tuple[tuple[str, str, str], ...]
    """Where the class says too little: classes, a pattern in the text, and the meaning."""
    WORDS: dict[str, str]
    """The code that a hint speaks of, by the hint's name."""


class Language(ABC):
    name: str
    title: str
    suffix: str
    build_files: tuple[str, ...] = ()
    """The names of files that mark a folder as a project."""
    outline: Callable[[str], Outline]
    syntax: Mapping[str, str]
    """What pages need to colour a file: JavaScript patterns, and lists of words."""
    crashes: Crashes
    hints: Mapping[str, str]
    """For words in a compiler's error, the entry `build.hint_*` that explains it to a beginner."""

    @abstractmethod
    def host_toolchain(self, version: str) -> Toolchain:
        """This machine's runtime, with its guest. An empty version asks for none in particular."""

    @abstractmethod
    def editing(self) -> Editing: ...

    @abstractmethod
    def traced_copy(self, used: Sequence[SourceFile], watcher: Watcher) -> TracedCopy | None:
        """`used` has the main file first. None if a file cannot be parsed."""

    @abstractmethod
    def unreadable_line(self, text: str) -> int | None:
        """The first line that the grader's own parser, which traces and edits rest on, fails at."""

    @abstractmethod
    def members(self, text: str) -> Iterator[list[Word]]:
        """Each method, and each stretch of code between methods, for the similarity check."""

    @abstractmethod
    def is_newer(self, error: CompileError, line: str) -> bool:
        """Whether the error, in this line of source, is one that a later version does not give."""

    def hint(self, error: CompileError, files: Sequence[SourceFile]) -> str:
        return next((name for words, name in self.hints.items() if words in error.text), "compile")

    def held_to_course(self, files: Sequence[SourceFile], settings: Settings) -> list[SourceFile]:
        """For a run on a newer version than the course's: they fail where they would on that."""
        return list(files)

    def name_newer_version(
        self, finding: Finding, files: Sequence[SourceFile], version: str
    ) -> Finding:
        """A finding on a run, reworded if the cause is something that only a later version has."""
        return finding

    def declared_encoding(self, data: bytes) -> str | None:
        """The encoding that a source names for itself."""
        return None
