"""What a source file declares and uses. Intake, the choice of files, findings and similarity
all read a source through its outline.

An outline is made outside the sandbox, of any text that was handed in. So it rests on a lexer and
not on a parser: every pattern takes linear time, and a file that does not compile has one too.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, NamedTuple

NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}

# What comes along when code is pasted from a PDF or a web page.
_ODD_SPACE = r"[\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
_NO_WIDTH = r"[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]"


class Word(NamedTuple):
    text: str
    start: int
    end: int
    is_string: bool = False


class Outline(ABC):
    """A language gives the patterns. Each answer is worked out when it is first asked for."""

    COMMENT: ClassVar[str]
    LITERAL: ClassVar[str]
    WORD: ClassVar[str]
    """A name, number or sign."""
    UNSEEDED: ClassVar[str]
    """Randomness that the guest cannot make repeatable."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def code(self) -> str:
        """The text, with the same length and lines, but blanks for comments and literals."""
        return re.sub(f"{self.COMMENT}|{self.LITERAL}", lambda found: blank(found[0]), self.text)

    @property
    def cleaned(self) -> str:
        """The text without invisible characters, but for those in comments and literals."""
        if self.text.isascii():
            return self.text
        pattern = f"({self.COMMENT}|{self.LITERAL})|({_ODD_SPACE})|{_NO_WIDTH}"
        return re.sub(pattern, lambda found: found[1] or (" " if found[2] else ""), self.text)

    @cached_property
    @abstractmethod
    def types(self) -> tuple[str, ...]:
        """The top-level ones."""

    @cached_property
    @abstractmethod
    def imported(self) -> frozenset[str]:
        """The names in its imports, each part of a dotted one by itself."""

    @cached_property
    def defined(self) -> frozenset[str]:
        """The names that it declares at its top level."""
        return frozenset(self.types)

    @property
    def can_start(self) -> bool:
        """Whether it can be run as a program."""
        return True

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The names by which it may be using other files."""
        return self.imported

    @property
    def is_unseeded(self) -> bool:
        return self.has(self.UNSEEDED)

    def has(self, pattern: str) -> bool:
        return re.search(pattern, self.code) is not None

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def words(self) -> Iterator[Word]:
        """Names, numbers, signs and whole literals, without comments and spaces."""
        pattern = f"{self.COMMENT}|(?P<literal>{self.LITERAL})|(?P<word>{self.WORD})"
        for found in re.finditer(pattern, self.text):
            if kind := found.lastgroup:
                yield Word(found[0], *found.span(), kind == "literal")


def blank(text: str) -> str:
    """Spaces in its place, so that all that follows keeps its line and column."""
    return "\n".join(" " * len(line) for line in text.split("\n"))
