"""The `[maze]` table: the names that the course's sheet gives."""

import re
import unicodedata

from grader.config.section import Section

JAVA_PACKAGE = "de.uniwue.gdp.labyrinth"
"""The default, which the library's sources are written in."""
_MAX_PACKAGE_LENGTH = 100
_JAVA_KEYWORDS = re.compile(
    "_|abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|"
    "else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|"
    "interface|long|native|new|null|package|private|protected|public|return|short|static|strictfp|"
    "super|switch|synchronized|this|throw|throws|transient|true|try|void|volatile|while"
)
_TAKEN_PACKAGES = ("java", "javax", "jdk", "sun", "mazegrader", "gradertrace")


class Maze(Section, frozen=True):
    wall: str = "#"
    floor: str = " "
    java_package: str = JAVA_PACKAGE
    """Of the Explorer; empty for none. The library lies below it, in `model` and `examples`."""

    def __post_init__(self) -> None:
        _check_symbol("wall", self.wall)
        _check_symbol("floor", self.floor)
        if self.wall == self.floor:
            raise ValueError("wall and floor must be different characters")
        if self.java_package:
            _check_package(self.java_package)


def _check_symbol(key: str, symbol: str) -> None:
    if len(symbol) != 1:
        raise ValueError(f'{key} must be one character, such as "X" or " ", but has {len(symbol)}')
    code = f"U+{ord(symbol):04X}"
    if not symbol.isprintable() or unicodedata.category(symbol).startswith("M"):
        raise ValueError(f"{key} must be a visible character or a plain space, but is {code}")
    if symbol > "\uffff":
        raise ValueError(f"{key} must fit into a Java char, which {code} does not")


def _check_package(package: str) -> None:
    if len(package) > _MAX_PACKAGE_LENGTH:
        raise ValueError(f"java_package may have {_MAX_PACKAGE_LENGTH} characters at most")
    parts = package.split(".")
    if not all(part.isascii() and part.isidentifier() for part in parts):
        raise ValueError(
            'java_package must be like "edu.example.sheet7", or "" for none: names with dots '
            "between them, each of A-Z, a-z, 0-9 and _, and with no digit first"
        )
    if keyword := next(filter(_JAVA_KEYWORDS.fullmatch, parts), None):
        raise ValueError(f"java_package has the part `{keyword}`, which is a keyword of Java")
    if parts[0] in _TAKEN_PACKAGES:
        raise ValueError(f"java_package cannot begin with `{parts[0]}`, which is reserved")
