"""The syntax tree of a Java file, for use outside the sandbox."""

from functools import cache

import tree_sitter_java
from tree_sitter import Language, Parser, Tree

from grader.languages.java.outline import outline

MAX_CHARACTERS = 200_000
# Time and memory grow with the square of the comments that are never closed, and of the `<` that
# may still turn out to be brackets: 20 kB of `a<a<a<` take the parser a gigabyte.
_MAX_OPENINGS = 100


def parse(text: str) -> Tree | None:
    """None if the file is too large or too tangled. Offsets count the bytes of its UTF-8."""
    if len(text) > MAX_CHARACTERS or text.rpartition("*/")[2].count("/*") > _MAX_OPENINGS:
        return None
    if any(part.count("<") > _MAX_OPENINGS for part in outline(text).code.split(";")):
        return None
    return _parser().parse(text.encode("utf-8", "replace"))


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))
