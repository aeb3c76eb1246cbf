"""The outline of a Python file."""

import re
from functools import cached_property, lru_cache

from grader.languages.outline import Outline

# With a brace in place of the colon, a class is Java's.
_CLASS = re.compile(r"^class[^\S\n]++(\w++)(?![^:{\n]*+\{)", re.MULTILINE)
_DEFINED = re.compile(
    r"^(?:(?:async[ \t]++)?def[ \t]++(\w++)|(\w++)[ \t]*+(?::[^=\n]*+)?=(?!=))", re.M
)
_IMPORT = re.compile(
    r"(?:\bfrom[ \t]++([\w.]++)[ \t]++)?\bimport\b[ \t]*+(\([^()]*+|(?:\\\n|[^\n;])*+)"
)
_IMPORT_CALL = re.compile(r"""(?:import_module|__import__)\(["']([\w.]++)""")


class PythonOutline(Outline):
    COMMENT = r"#.*"
    LITERAL = (
        r"(?:\b[bBfFrRtTuU]{1,2})?"
        r"""(?:\"\"\"(?s:\\.|.)*?(?:\"\"\"|\Z)|'''(?s:\\.|.)*?(?:'''|\Z)"""
        r"""|"(?s:\\.|[^"\\\n])*+"?|'(?s:\\.|[^'\\\n])*+'?)"""
    )
    WORD = r"\.?\d[\w.]*+|\w++|->|(?<!\\)\n|[^\s\\]"
    UNSEEDED = (
        r"\b(?:SystemRandom|secrets\.|urandom|uuid4|(?:seed|Random)\((?:int\()?(?:date)?time\b)"
    )

    @cached_property
    def types(self) -> tuple[str, ...]:
        return tuple(_CLASS.findall(self.code))

    @cached_property
    def defined(self) -> frozenset[str]:
        return frozenset((*self.types, *map("".join, _DEFINED.findall(self.code))))

    @cached_property
    def imported(self) -> frozenset[str]:
        listed = [*map(" ".join, _IMPORT.findall(self.code)), *_IMPORT_CALL.findall(self.text)]
        return frozenset(re.findall(r"\w+", " ".join(listed)))


outline = lru_cache(maxsize=32)(PythonOutline)
