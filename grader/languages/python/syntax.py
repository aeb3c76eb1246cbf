"""The syntax tree of a Python file, for use outside the sandbox."""

import ast
import warnings

MAX_CHARACTERS = 200_000
"""A tree takes several hundred times the memory of its text."""


def parse(text: str) -> ast.Module | None:
    """None if the file is broken or too large."""
    tree = tree_or_line(text) if len(text) <= MAX_CHARACTERS else None
    return tree if isinstance(tree, ast.Module) else None


def tree_or_line(text: str, version: tuple[int, int] | None = None) -> ast.Module | int:
    """The tree, or else the first line that this version of Python cannot read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, feature_version=version)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return getattr(error, "lineno", None) or 1
