"""The syntax tree of a Java file, for use outside the sandbox."""

import re
from functools import cache

import tree_sitter_java
from tree_sitter import Language, Parser, Tree

from grader.languages.java.outline import outline

MAX_CHARACTERS = 200_000
# Time and memory grow with the square of the comments that are never closed, and of the `<` that
# may still turn out to be brackets: 20 kB of `a<a<a<` take the parser a gigabyte.
_MAX_OPENINGS = 100
_LANDMARKS = re.compile(
    r"(?P<module>\bimport\s++module\s++\w[\w.\s]*+;)"
    r"|(?P<pattern>\b(?:case|instanceof)\s++(?:final\s++)?(?=[\w.]++\s*+[(<]))"
    r"|(?<=[;}])\s*+(?P<chained>super|this)(?=\s*+\()|[{}().;]"
)


def parse(text: str) -> Tree | None:
    """None if the file is too large or too tangled. Offsets count the bytes of its UTF-8."""
    if len(text) > MAX_CHARACTERS or text.rpartition("*/")[2].count("/*") > _MAX_OPENINGS:
        return None
    if any(part.count("<") > _MAX_OPENINGS for part in outline(text).code.split(";")):
        return None
    data = text.encode("utf-8", "replace")
    tree = _parser().parse(data)
    return _parser().parse(_without_newer_syntax(data)) if tree.root_node.has_error else tree


def _without_newer_syntax(data: bytes) -> bytes:
    """The same offsets and lines, with nothing that the grammar lacks.

    `import module` and statements before `super()` are blanked, and in a record pattern
    `Shape.Circle` becomes `Shape_Circle`."""
    masked, blocks = bytearray(data), [0]
    depth: int | None = None  # Of brackets, while in a pattern.
    for found in _LANDMARKS.finditer(outline(data.decode("latin-1")).code):
        sign = found[0]
        if found["module"] or found["chained"]:
            start, end = found.span() if found["module"] else (blocks[-1], found.start())
            masked[start:end] = re.sub(rb"[^\n]", b" ", data[start:end])
            blocks[-1] = end
        elif found["pattern"]:
            depth = 0
        elif sign in "{};":
            depth = None
            if sign == "{":
                blocks.append(found.end())
            elif sign == "}" and len(blocks) > 1:
                blocks.pop()
        elif depth is not None and sign == ".":
            masked[found.start()] = ord("_")
        elif depth is not None:
            depth = depth + 1 if sign == "(" else depth - 1 or None
    return bytes(masked)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))
