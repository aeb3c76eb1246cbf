"""Splits a Java expression into a form and its literals, and writes it again with other values."""

import json
import re
from contextlib import suppress
from typing import Any

from tree_sitter import Node

from grader.diagnosis.inputs.calls import Call
from grader.languages.java.tracing_names import text_of

_HOLE = re.compile(r"\{:(\w*)\}")
"""After the colon: `c` for characters, `L` for longs, and `s` if a list is spread as arguments."""
NOTE = "\0"
"""Before a note in a form, which keeps the values for different methods apart."""
_LISTS = re.compile(r"(?:java\.util\.)?(?:List\.of|Arrays\.asList)")


class UnreadableError(ValueError):
    """Code that cannot be told as calls with plain values."""


def written(call: Call) -> str:
    values = iter(call.values)
    return _HOLE.sub(lambda hole: _literal(next(values), hole[1]), call.form.partition(NOTE)[0])


def call_of(expression: Node, before: str, after: str) -> Call:
    code, start = expression.text or b"", expression.start_byte
    form, values, done, pending = "", [], 0, [expression]
    while pending:
        node = pending.pop()
        if found := value_of(node):
            hole = f"({{:{found[1]}}})" if "s" in found[1] else f"{{:{found[1]}}}"
            form += code[done : node.start_byte - start].decode() + hole
            values.append(found[0])
            done = node.end_byte - start
        elif node.is_extra or node.type == "string_literal":
            raise UnreadableError
        else:
            pending += reversed(node.named_children)
    return Call(" ".join(f"{before}{form}{code[done:].decode()}{after}".split()), tuple(values))


def value_of(node: Node) -> tuple[Any, str] | None:
    """With the letters of its hole. None unless it is a literal, or a list of literals."""
    text = text_of(node)
    is_spread = node.parent and _LISTS.fullmatch(text_of(node.parent).partition("(")[0])
    if node.type == "array_initializer" or (node.type == "argument_list" and is_spread):
        items = [value_of(each) for each in node.named_children]
        letters = {item[1] for item in items if item} - {""}
        if all(items) and len(letters) < 2 and not any("s" in each for each in letters):
            spread = "s" * (node.type == "argument_list")
            return [item[0] for item in items if item], "".join(letters) + spread
    elif node.type == "character_literal" and len(text) == 3:
        return text[1], "c"
    elif node.type.endswith(("_literal", "true", "false")) or node.type == "unary_expression":
        with suppress(ValueError):
            if (value := json.loads(text.removesuffix("L"))) is not None:
                return value, "L" * text.endswith("L")
    return None


def _literal(value: Any, letters: str) -> str:
    if type(value) is list:
        items = ", ".join(_literal(each, letters.replace("s", "")) for each in value)
        return items if "s" in letters else f"{{{items}}}"
    text = json.dumps(value, ensure_ascii=False)
    return "'" + text[1:-1].replace("'", "\\'") + "'" if "c" in letters else text + letters
