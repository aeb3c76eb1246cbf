"""What a source file has of an Explorer, read from its outline."""

import re
from abc import ABC, abstractmethod
from functools import cached_property, lru_cache
from typing import ClassVar

from grader.languages.java.outline import outline as java_outline
from grader.languages.registry import language_of, outline
from grader.model.hand_in import SourceFile

_STARTER_CHARACTERS = 300
"""The kit's starters have less code than this, spaces aside."""


class ExplorerOutline(ABC):
    FILE: ClassVar[str]
    LIBRARY_FILES: ClassVar[tuple[str, ...]]
    METHOD: ClassVar[str]
    """The declaration of the method that the sheet asks for, up to the end of its name."""
    METHOD_END: ClassVar[str]
    """What comes, at the latest, after a method that has no block in it."""
    WALK: ClassVar[str]
    PLACEHOLDER: ClassVar[str]
    """What the starter has in place of a solution."""

    def __init__(self, file: SourceFile) -> None:
        self._path, self._source = f"/{file.path}", outline(file)

    @abstractmethod
    def merits(self, package: str) -> tuple[bool, ...]:
        """What speaks for grading this Explorer and not another, the weightiest first."""

    @property
    def is_named(self) -> bool:
        return self._path.lower().endswith(f"/{self.FILE.lower()}")

    @property
    def declares_explorer(self) -> bool:
        return "Explorer" in self._source.text and "Explorer" in self._source.types

    @property
    def names_explorer(self) -> bool:
        return self._source.has(r"\bExplorer\b")

    @cached_property
    def method_line(self) -> int:
        """The line that declares the sheet's method, or 0."""
        found = re.search(self.METHOD, self._source.code)
        return self._source.line_at(found.end()) if found else 0

    @cached_property
    def walks(self) -> bool:
        return self._source.has(self.WALK)

    @cached_property
    def has_placeholder(self) -> bool:
        """Whether the sheet's method, under every spelling, throws the starter's placeholder."""
        bodies = re.split(self.METHOD, self._source.code)[1:]
        heads = [re.split(self.METHOD_END, body, maxsplit=1)[0] for body in bodies]
        return bool(heads) and all(re.search(self.PLACEHOLDER, head) for head in heads)

    @property
    def is_starter(self) -> bool:
        return self.has_placeholder and not self.walks

    @property
    def is_untouched(self) -> bool:
        return self.is_starter and len("".join(self._source.code.split())) < _STARTER_CHARACTERS


class _Java(ExplorerOutline):
    FILE = "Explorer.java"
    LIBRARY_FILES = ("Maze.java", "Examples.java", "ExampleMaze.java")
    METHOD = r"(?<=[\w>\]])(?<!return)(?<!->)\s++explore(?:Maze|_maze)\b"
    METHOD_END = r"\}"
    WALK = r"(?:\.|::)\s*+walk\b"
    PLACEHOLDER = r"\bthrow\s++new\s++UnsupportedOperationException"
    SIGNATURE = (
        r"\bpublic\s++(final\s++)?String\s++exploreMaze\s*+"
        r"\(\s*+(final\s++)?[\w.]*?\bMaze\s++\w++\s*+\)"
    )

    def merits(self, package: str) -> tuple[bool, ...]:
        source = java_outline(self._source.text)
        in_package, as_asked = source.package == package, source.has(self.SIGNATURE)
        has_method, in_maven = self.method_line > 0, "/src/main/java/" in self._path
        exact = in_package and as_asked
        return self.declares_explorer, exact, has_method, in_package, as_asked, in_maven


class _Python(ExplorerOutline):
    FILE, LIBRARY_FILES = "explorer.py", ("labyrinth.py",)
    METHOD = r"\bdef[ \t]++explore(?:_maze|Maze)\b"
    METHOD_END = r"\b(?:def|class)\b"
    WALK = r"\.(?<!\bos\.)\s*+walk\b"
    PLACEHOLDER = r"\braise[ \t]++NotImplementedError"

    def merits(self, package: str) -> tuple[bool, ...]:
        # An explorer.py may also import its Explorer from a helper module, or inherit the method.
        inherits = self._source.has(r"\bclass\s++Explorer\(\s*+(?!object)\w")
        return self.is_named and self.names_explorer, self.method_line > 0 or inherits


OUTLINES: dict[str, type[ExplorerOutline]] = {"java": _Java, "python": _Python}


@lru_cache(maxsize=32)
def explorer_outline(file: SourceFile) -> ExplorerOutline:
    return OUTLINES[language_of(file.path) or ""](file)
