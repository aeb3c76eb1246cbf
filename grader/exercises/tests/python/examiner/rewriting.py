"""Compiles the course's files, once for all hand-ins. The files themselves stay as they are.

Beside pytest's own rewriting of `assert`, an import from the hand-in at the top of a file becomes
a call that survives a missing name.
"""

from __future__ import annotations

import ast
import marshal
from collections.abc import Collection
from importlib.util import MAGIC_NUMBER

from _pytest.assertion.rewrite import rewrite_asserts

FROM_HAND_IN = "__from_hand_in__"
_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def compiled(source: bytes, path: str, modules: Collection[str]) -> bytes:
    """The content of its file in `__pycache__`."""
    tree = ast.parse(source, path)
    mentioned = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)})
    rewrite_asserts(tree, source, path)
    _Imports(modules, mentioned).visit(tree)
    code = compile(tree, path, "exec", dont_inherit=True)
    return MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)


class _Imports(ast.NodeTransformer):
    def __init__(self, modules: Collection[str], mentioned: list[str]) -> None:
        self._modules, self._mentioned = modules, mentioned
        self._lenient: set[ast.stmt] = set()

    def visit_Module(self, node: ast.Module) -> ast.AST:
        for statement in node.body:
            # A handler that only raises again offers no fallback that a missing name should get.
            is_reworded = isinstance(statement, ast.Try) and all(
                isinstance(handler.body[-1], ast.Raise) for handler in statement.handlers
            )
            self._lenient.update(statement.body if is_reworded else [statement])  # type: ignore[attr-defined]
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        is_star = node.names[0].name == "*"
        if node.level or node.module not in self._modules or not (is_star or node in self._lenient):
            return node
        wanted = [(each.name, each.asname or each.name) for each in node.names]
        if is_star:
            wanted = [(name, "*") for name in self._mentioned]
        call = ast.parse(f"{FROM_HAND_IN}(globals(), {node.module!r}, *{wanted!r})").body[0]
        for each in ast.walk(call):
            ast.copy_location(each, node)
        return call
