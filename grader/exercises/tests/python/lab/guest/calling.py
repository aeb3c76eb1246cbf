"""Makes one call of an input, and writes down what came of it."""

from __future__ import annotations

import ast
import sys
from functools import lru_cache
from zlib import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OPAQUE = "…"
MAX_TEXT = 2000
_PLAIN = frozenset((bool, int, float, complex, str, bytes, list, tuple, set, frozenset, dict))
_BY_VALUE = ("collections", "datetime", "decimal", "fractions")
_MUTABLE = (ast.List, ast.Dict, ast.Set)


class Line:
    """An expression, an assignment of one to a name, or another statement."""

    def __init__(self, text: str) -> None:
        node: Any = ast.parse(text).body[0]
        is_named = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        self._target = node.targets[0].id if is_named else "_"
        self._arguments: list[ast.expr] = []
        if not (is_named or isinstance(node, ast.Expr)):
            self._code = compile(text, "<call>", "exec")
            return
        given = node.value.args if isinstance(node.value, ast.Call) else []
        for index, each in enumerate(given):
            if isinstance(each, _MUTABLE):
                given[index] = ast.parse(f"_given[{len(self._arguments)}]", mode="eval").body
                self._arguments.append(each)
        self._code = compile(ast.unparse(node.value), "<call>", "eval")
        self._making = compile(f"[{', '.join(map(ast.unparse, self._arguments))}]", "", "eval")

    def run(self, names: dict[str, Any], own: dict[str, Any]) -> tuple[str, str]:
        """The value, and the arguments if it has returned nothing and changed them."""
        if self._arguments:
            own["_given"] = eval(self._making, names, own)
        own[self._target] = value = eval(self._code, names, own)
        if value is None and self._arguments and own["_given"] != eval(self._making, names, own):
            return "", ", ".join(map(text_of, own["_given"]))
        return text_of(value), ""


@lru_cache(maxsize=1024)
def lines_of(script: str) -> list[Line]:
    return [Line(text) for text in script.split("\n")]


def text_of(value: object) -> str:
    if value is None:
        return ""
    if type(value) not in _PLAIN:
        base: Any = next((each for each in type(value).__mro__ if each in _PLAIN), None)
        module = type(value).__module__
        if base:
            value = base(value)
        elif not (module in _BY_VALUE and module in sys.modules):
            return OPAQUE
    text = repr(value)
    return OPAQUE if " at 0x" in text else shortened(text)


def shortened(text: str, most: int = MAX_TEXT) -> str:
    """Texts that differ still do afterwards."""
    if len(text) <= most:
        return text
    return f"{text[:most]}{OPAQUE} {crc32(text.encode('utf-8', 'replace')):x}"
