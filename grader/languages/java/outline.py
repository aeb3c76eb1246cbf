"""What a Java file declares, read without a compiler, so that it works on broken files too."""

import re
from dataclasses import dataclass
from functools import lru_cache

_COMMENT_OR_TEXT = re.compile(
    r"""//[^\n]*
      | /\*.*?(?:\*/|\Z)
      | \"\"\"(?:\\.|.)*?(?:\"\"\"|\Z)
      | "(?:\\.|[^"\\\n])*+"?
      | '(?:\\.|[^'\\\n])*+'?""",
    re.DOTALL | re.VERBOSE,
)
_PACKAGE = re.compile(r"\bpackage\s++([\w$.\s]{1,500});")
_BRACE_OR_TYPE = re.compile(r"[{}]|(?<![\w$.])(?:class|interface|enum|record)\s++([\w$]++)")


@dataclass(frozen=True)
class Outline:
    package: str
    types: tuple[str, ...]
    """The top-level ones."""
    code: str
    """The text, of the same length, with blanks for comments and literals."""

    def full_name(self, simple_name: str) -> str:
        return f"{self.package}.{simple_name}" if self.package else simple_name


@lru_cache(maxsize=32)
def outline(text: str) -> Outline:
    code = _COMMENT_OR_TEXT.sub(lambda found: " " * len(found[0]), text)
    package = _PACKAGE.search(code)
    types, depth = [], 0
    for found in _BRACE_OR_TYPE.finditer(code):
        if not found[1]:
            depth = depth + 1 if found[0] == "{" else max(depth - 1, 0)
        elif depth == 0:
            types.append(found[1])
    return Outline("".join(package[1].split()) if package else "", tuple(types), code)
