"""The outline of a Python file."""

import re
from functools import cached_property, lru_cache

from grader.languages.outline import Outline

# With a brace in place of the colon, a class is Java's.
_CLASS = re.compile(r"^class[ \t]++(\w++)(?![^:{\n]*+\{)", re.MULTILINE)
_IMPORT = re.compile(
    r"(?:\bfrom[ \t]++([\w.]++)[ \t]++)?\bimport\b[ \t]*+(\([^()]*+|(?:\\\n|[^\n;])*+)"
)
_NAME_BUT_NO_ALIAS = re.compile(r"\bas\s++\w++|([\w.]++)")


class PythonOutline(Outline):
    COMMENT = r"#.*"
    LITERAL = (
        r"(?:\b[bBfFrRtTuU]{1,2})?"
        r"""(?:\"\"\"(?s:\\.|.)*?(?:\"\"\"|\Z)|'''(?s:\\.|.)*?(?:'''|\Z)"""
        r"""|"(?s:\\.|[^"\\\n])*+"?|'(?s:\\.|[^'\\\n])*+'?)"""
    )
    WORD = r"\.?\d[\w.]*+|\w++|->|(?<!\\)\n|[^\s\\]"
    METHOD = r"\bdef[ \t]++explore(?:_maze|Maze)\b"
    WALK = r"\.(?<!\bos\.)\s*+walk\b"
    PLACEHOLDER = r"\braise[ \t]++NotImplementedError"
    UNSEEDED = (
        r"\b(?:SystemRandom|secrets\.|urandom|uuid4|(?:seed|Random)\((?:int\()?(?:date)?time\b)"
    )

    @cached_property
    def types(self) -> tuple[str, ...]:
        return tuple(_CLASS.findall(self.code))

    @cached_property
    def imports(self) -> tuple[str, ...]:
        found = _IMPORT.findall(self.code)
        names = (_NAME_BUT_NO_ALIAS.findall(f"{module} {names}") for module, names in found)
        return tuple(name for listed in names for name in listed if name)


outline = lru_cache(maxsize=32)(PythonOutline)
