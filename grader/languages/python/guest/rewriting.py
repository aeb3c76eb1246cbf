"""Parses a hand-in's source, and adds two things to its syntax tree. Every line keeps its number.

- A guard in each entry point, and around each statement that is known to start a trial run.
- A fallback for annotations: one that cannot be evaluated stays its text. It may name a missing
  library, or a class further down, which Python allows from 3.14 on.
"""

from __future__ import annotations

import _ast as ast  # The node classes, without the milliseconds that importing ast takes.
import builtins
import sys

from .imports import Absent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from types import CodeType
    from typing import Any, TypeVar

    from .expected import Expected

    Node = TypeVar("Node", bound=ast.AST)

GUARD, ANNOTATION = "__is_trial__", "__annotation__"
"""The built-in functions that rewritten code calls."""
POSTPONED_ANNOTATIONS = 0x1000000
"""The flag of `from __future__ import annotations`."""
_POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Rewriter:
    def __init__(self, expected: Expected) -> None:
        self._expected = expected
        self._annotations: list[tuple[ast.expr, CodeType]] = []
        vars(builtins)[ANNOTATION] = self._evaluate

    def tree(self, text: str, file: str, trial_lines: Collection[int]) -> ast.Module:
        tree: Any = compile(text, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        is_lazy = sys.version_info >= (3, 14) or any(map(_postpones_annotations, tree.body[:20]))
        blocks = list(_blocks(tree))
        for line in trial_lines:
            _guard_statement(blocks, line)
        for statement in [statement for block in blocks for statement in block]:
            if not is_lazy:
                self._soften_annotations(statement, file)
            if isinstance(statement, _FUNCTIONS) and statement.name in self._expected.entry_points:
                self._guard_function(statement)
        return tree  # type: ignore[no-any-return]

    def _guard_function(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        first = function.body[0]
        has_docstring = isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant)
        place = function.body[min(has_docstring, len(function.body) - 1)]
        answer = _at(place, ast.Return(_at(place, ast.Constant(self._expected.placeholder))))
        function.body.insert(has_docstring, _at(place, ast.If(_call(GUARD, place), [answer], [])))

    def _soften_annotations(self, statement: ast.stmt, file: str) -> None:
        if isinstance(statement, ast.AnnAssign):
            statement.annotation = self._softened(statement.annotation, file)
        elif isinstance(statement, _FUNCTIONS):
            statement.returns = statement.returns and self._softened(statement.returns, file)
            given = statement.args
            for each in (
                *given.posonlyargs,
                *given.args,
                *given.kwonlyargs,
                given.vararg,
                given.kwarg,
            ):
                if each and each.annotation:
                    each.annotation = self._softened(each.annotation, file)

    def _softened(self, annotation: ast.expr, file: str) -> ast.expr:
        if isinstance(annotation, ast.Constant) or getattr(annotation, "id", "") in vars(builtins):
            return annotation
        try:
            code = compile(ast.Expression(annotation), file, "eval", dont_inherit=True)
        except SyntaxError:  # Such as *Ts, which is no expression by itself.
            return annotation
        self._annotations.append((annotation, code))
        return _call(ANNOTATION, annotation, len(self._annotations) - 1)

    def _evaluate(self, number: int) -> object:
        annotation, code = self._annotations[number]
        frame = sys._getframe(1)
        names = frame.f_locals
        if names is not frame.f_globals and (outer := frame.f_back):
            # A class within a function sees that function's names too.
            is_nested = (
                frame.f_code in outer.f_code.co_consts and outer.f_locals is not outer.f_globals
            )
            names = {**outer.f_locals, **names} if is_nested else names
        try:
            if not isinstance(value := eval(code, frame.f_globals, names), Absent):
                return value
        except Exception:
            pass
        from ast import unparse

        return unparse(annotation)


def _postpones_annotations(statement: ast.stmt) -> bool:
    is_future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
    return is_future and any(each.name == "annotations" for each in statement.names)  # type: ignore[attr-defined]


def _blocks(tree: ast.Module) -> Iterator[list[Any]]:
    """Every list of statements, handlers or cases. An outer one comes before those within it."""
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            if block := getattr(node, field, None):
                yield block
                pending += block


def _guard_statement(blocks: list[list[Any]], line: int) -> None:
    """Guards the innermost statement on that line."""
    for block in reversed(blocks):
        for index, each in reversed(list(enumerate(block))):
            if isinstance(each, ast.stmt) and each.lineno <= line <= (each.end_lineno or 0):
                block[index] = _at(
                    each, ast.If(_call(GUARD, each), [_at(each, ast.Pass())], [each])
                )
                block[index].end_lineno, block[index].end_col_offset = (
                    each.end_lineno,
                    each.end_col_offset,
                )
                return


def _call(name: str, place: ast.stmt | ast.expr, *numbers: int) -> ast.Call:
    arguments: list[ast.expr] = [_at(place, ast.Constant(number)) for number in numbers]
    return _at(place, ast.Call(_at(place, ast.Name(name, ast.Load())), arguments, []))


def _at(place: ast.stmt | ast.expr, node: Node) -> Node:
    """Puts a new node at the very beginning of an old one."""
    for field, value in zip(_POSITION, (place.lineno, place.col_offset) * 2, strict=True):
        setattr(node, field, value)
    return node
