"""Takes a hand-in's own trial runs out of a source whose import has run out of time."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from symtable import SymbolTable, symtable

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def without_trials(source: str) -> tuple[str, int]:
    """The source, whose lines keep their numbers, and the first line that is left out, or 0.

    A trial run is a top-level statement that reads input or uses one of the file's definitions,
    and that touches no variable which those need.
    """
    try:
        statements, needed = ast.parse(source).body, set(_globals_in(symtable(source, "", "exec")))
    except (SyntaxError, ValueError):
        return source, 0
    defined = {each.name for each in statements if isinstance(each, _DEFINITIONS)} | {"input"}
    variables = {name for each in statements for name in _names_in(each, ast.Store)} & needed
    lines, first = source.split("\n"), 0
    for statement in statements:
        names = _names_in(statement, ast.expr_context)
        calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
        if calls and names & defined and not names & variables:
            first = first or statement.lineno
            for index in range(statement.lineno - 1, statement.end_lineno or 0):
                lines[index] = ""
    return "\n".join(lines), first


def _names_in(statement: ast.stmt, context: type) -> set[str]:
    nodes = () if isinstance(statement, _DEFINITIONS) else ast.walk(statement)
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _globals_in(scope: SymbolTable) -> Iterator[str]:
    """Those that its functions and classes use."""
    for inner in scope.get_children():
        if scope.get_type() != "module" or not inner.get_name().endswith(("comp", "genexpr")):
            yield from (each.get_name() for each in inner.get_symbols() if each.is_global())
            yield from _globals_in(inner)
