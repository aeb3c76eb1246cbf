"""The outline of a Java file."""

import re
from functools import cached_property, lru_cache

from grader.languages.outline import Outline

_PACKAGE = re.compile(r"\bpackage\s++([\w$.\s]{1,500});")
_IMPORT = re.compile(r"\bimport\s++(?:static\s++)?([\w$.*\s]{1,500}+);")
# With a colon or bracket after its name, a class is Python's.
_BRACE_OR_TYPE = re.compile(
    r"[{}]|(?<![\w$.])(?:class(?!\s++\w++[ \t]*+[:(])|interface|enum|record)\s++([\w$]++)"
)


class JavaOutline(Outline):
    COMMENT = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
    LITERAL = r'"""(?s:\\.|.)*?(?:"""|\Z)' r'|"(?:\\.|[^"\\\n])*+"?' r"|'(?:\\.|[^'\\\n])*+'?"
    WORD = r"\.?\d[\w.]*+|@?[\w$]++|\S"
    UNSEEDED = (
        r"\b(?:ThreadLocalRandom|SecureRandom|randomUUID|RandomGenerator\.|Random::new"
        r"|StrictMath\.random|setSeed\(System\.)"
    )

    @cached_property
    def package(self) -> str:
        found = _PACKAGE.search(self.code)
        return "".join(found[1].split()) if found else ""

    @cached_property
    def types(self) -> tuple[str, ...]:
        types, depth = [], 0
        for found in _BRACE_OR_TYPE.finditer(self.code):
            if not found[1]:
                depth = depth + 1 if found[0] == "{" else max(depth - 1, 0)
            elif depth == 0:
                types.append(found[1])
        return tuple(types)

    @cached_property
    def imported(self) -> frozenset[str]:
        return frozenset(re.findall(r"[\w$]+", " ".join(_IMPORT.findall(self.code))))

    @cached_property
    def mentions(self) -> frozenset[str]:
        """A type of the same package needs no import."""
        return frozenset(re.findall(r"[\w$]+", self.code))

    @property
    def can_start(self) -> bool:
        return self.has(r"\bvoid\s++main\s*+\(")

    def full_name(self, simple_name: str) -> str:
        return f"{self.package}.{simple_name}" if self.package else simple_name


outline = lru_cache(maxsize=32)(JavaOutline)
