"""What trial edits need to know about Java."""

import re
from collections.abc import Collection, Iterator

from tree_sitter import Node

from grader.languages.editing import (
    Edit,
    Editable,
    Function,
    StatementRange,
    UsualSlip,
    replacement,
)
from grader.languages.java.language import Java
from grader.languages.java.slips import silent
from grader.languages.java.slips.expressions import ExpressionEdits
from grader.languages.java.slips.statements import statement_edits
from grader.languages.java.slips.tree import tree_of
from grader.languages.java.syntax import parse
from grader.languages.java.tracing_names import descendants, text_of

TRIES = 40
KEYWORDS = frozenset(f"{Java.syntax['keywords']} {Java.syntax['constants']}".split())
ALTERNATIVES: tuple[str, ...] = ("&& ||", "++ --", "true false", "break continue", "if while")
STATEMENT = "{};"

_BLOCKS = ("block", "constructor_body", "switch_block_statement_group")
_SIMPLE = (
    "expression_statement",
    "local_variable_declaration",
    "break_statement",
    "continue_statement",
    "return_statement",
)
_NOTHING = {"void": "", "boolean": "false", "String": '""'}
_NO_STATEMENT = ("switch_label", "line_comment", "block_comment")
REWRITES: tuple[tuple[float, str, str], ...] = (
    (2.0, r"(?<![\w)\]])(?:\(([^()]*)\)|([\w.]+)) *% *(\w+)", r"Math.floorMod(\1\2, \3)"),
    (1.0, r'([\w.\[\]]+) *== *("[^"]*")', r"\1.equals(\2)"),
    (1.0, r"(\w+) *% *(\w+) *== *0", r"\1 % \2 == \2 - 1"),
    (0.6, r"!(?!=)", ""),
    (0.6, r"else +(?=if\b)", ""),
    (1.0, r"(\w+) *= *(\1(?:\+\+|--))", r"\2"),
    (0.8, r"static +(?=[\w<>\[\], ]+(?:=|;))", ""),
)
_UTIL = "ArrayDeque ArrayList Arrays Collections Deque HashMap HashSet LinkedList List Map Set"
_IMPORTS = {name: f"java.util.{name}" for name in [*_UTIL.split(), "Queue", "Random", "Stack"]}


def statements(text: str) -> list[StatementRange]:
    # With one byte for each character, the tree's offsets are those of the text.
    tree = parse(re.sub(r"[^\x00-\x7f]", "x", text))
    found = []
    pending: list[tuple[Node, int | None]] = [(tree.root_node, None)] if tree else []
    while pending:
        node, parent = pending.pop()
        for child in node.named_children:
            is_statement = node.type in _BLOCKS and child.type not in _NO_STATEMENT
            if is_statement:
                is_simple = child.type in _SIMPLE
                found.append(StatementRange(*child.byte_range, node.start_byte, parent, is_simple))
            pending.append((child, child.start_byte if is_statement else parent))
    return sorted(found)


def functions(text: str) -> list[Function]:
    return [*tree_of(text).functions()]


def slips(source: Editable, line: int) -> Iterator[Edit]:
    tree = tree_of(source.file.text)
    for node in tree.on_line.get(line, ()):
        function = source.function_at(node.start_byte)
        phrases = source.phrases(function) if function else ()
        yield from ExpressionEdits(tree, node, phrases)
        yield from statement_edits(tree, node, phrases)


def silent_slips(source: Editable, unanswered: Collection[str]) -> Iterator[UsualSlip]:
    return silent.silent_slips(tree_of(source.file.text))


def usual_slip(source: Editable, line: int, error: str) -> UsualSlip | None:
    signs = [token.text for token in source.tokens]
    if line and (surplus := signs.count("{") - signs.count("}")):
        for edit in _braces(source):
            start, _, added = edit.changes[0]
            if added and surplus > 0:
                last = [token for token in source.tokens if token.start < start][-1]
                return UsualSlip("missing_brace", source.line_of(last.start))
            if not added and surplus < 0:
                return UsualSlip("extra_brace", source.line_of(start))
    elif error.startswith("NullPointerException") and (tree := parse(source.file.text)):
        # Newer JVMs say which variable is null.
        named = re.search(r'because "(?:.*\.)?([^."]*)" is null', error)
        suspects = named.groups() if named else [each.text for each in source.tokens_on(line)]
        return _hidden_field(tree.root_node, suspects)
    return None


def _hidden_field(root: Node, names: Collection[str]) -> UsualSlip | None:
    """A local with a value, named like a field that nothing assigns to."""
    fields, assigned, local = set(), set(), dict[str, int]()
    for node in descendants(root):
        if node.type == "assignment_expression":
            assigned.add(text_of(node.child_by_field_name("left")).rpartition(".")[2])
        for declarator in node.children_by_field_name("declarator"):
            name, value = map(text_of, map(declarator.child_by_field_name, ("name", "value")))
            if node.type == "field_declaration" and value in ("", "null"):
                fields.add(name)
            elif node.type == "local_variable_declaration" and value:
                local.setdefault(name, declarator.start_point.row + 1)
    hidden = (name for name in names if name in (fields - assigned) & local.keys())
    return next((UsualSlip("hidden_field", local[name], name) for name in hidden), None)


def hollow(text: str) -> str:
    tree, code = parse(text), bytearray(text.encode("utf-8", "replace"))
    for node in (
        reversed(list(descendants(tree.root_node, but=("block", "constructor_body"))))
        if tree
        else ()
    ):
        if node.type == "method_declaration" and (body := node.child_by_field_name("body")):
            kind = text_of(node.child_by_field_name("type"))
            value = _NOTHING.get(kind, "0" if kind.isalpha() and kind.islower() else "null")
            value = "true" if text_of(node.child_by_field_name("name")) == "equals" else value
            code[body.start_byte : body.end_byte] = f"{{ return {value}; }}".encode()
    return code.decode()


def idioms(source: Editable, line: int) -> Iterator[Edit]:
    tree = tree_of(source.file.text)
    for node in (n for n in tree.on_line.get(line, ()) if n.type == "local_variable_declaration"):
        first = node.children_by_field_name("declarator")[0]
        if tree.part(first, "name") in tree.variables_at(node):  # It hides a field.
            yield replacement(3, node.start_byte, first.start_byte, "")
    for index in source.indices_on(line):
        before, token = source.tokens[index - 1], source.tokens[index]
        if token.text == "if" and before.text in ("}", ";"):
            yield replacement(1.2, token.start, token.start, "else ")
    # The case that ends here, or just before this line, runs on into the next.
    for near in (line, line + 1):
        for index in source.indices_on(near):
            word, before, token = (source.tokens[index - back] for back in (2, 1, 0))
            if token.text in ("case", "default") and before.text == ";" and word.text != "break":
                last = source.line_of(before.start)
                is_packed = source.tokens_on(last)[0].text == "case"
                gap = " " if is_packed else f"\n{source.indent(last)}"
                yield replacement(3, before.end, before.end, f"{gap}break;")


def repairs(source: Editable, line: int, error: str) -> Iterator[Edit]:
    tokens = source.tokens
    symbol = re.search(r"symbol: +\w+ (\w+)|package (\w+) does not exist", error)
    if symbol and (name := {**_IMPORTS, **source.vocabulary.imports}.get(symbol[1] or symbol[2])):
        at = next((t.start for t in tokens if t.text in ("import", "public", "class")), 0)
        yield replacement(5, at, at, f"import {name};\n")
    if unset := re.search(r"variable (\w+) might not", error):
        for found in re.finditer(rf"\b(\w+) +{unset[1]}(?= *;)", source.file.text):
            value = {"int": "0", "boolean": "false", "char": "' '"}.get(found[1], "null")
            yield replacement(5, found.end(), found.end(), f" = {value}")
    if on_line := source.tokens_on(line):
        yield replacement(4 if "';'" in error else 0.5, on_line[-1].end, on_line[-1].end, ";")
    yield from source.rewrites(line, 2, r"'([^'\\]{2,})'|\"([^\"])\"", r'"\1\2"')
    yield from source.rewrites(line, 2, r'"(\\?[^"])"', r"'\1'")
    getters = "|".join(("length", "size", *source.vocabulary.getters))
    yield from source.rewrites(line, 2, rf"({getters})\b(?! *\()", r"\1()")
    yield from source.rewrites(line, 2, r"length\(\)", "length")
    yield from source.rewrites(line, 1, r"(?:int|boolean|char|String) +(?=\w+ *=)", "")
    yield from _braces(source)


def _braces(source: Editable) -> Iterator[Edit]:
    """The compiler notices a missing brace late. The indentation shows where it belongs."""
    opened: list[int] = []
    for token in source.tokens:
        line = source.line_of(token.start)
        start, indent = source.span(line)[0], len(source.indent(line))
        if token.start == start + indent and opened:
            is_closing = token.text == "}"
            if indent + is_closing <= opened[-1] and token.text not in ("case", "default", "{"):
                margin = source.indent(line)[:1] or " "
                yield replacement(3, start, start, margin * opened[-1] + "}\n")
                return
            if is_closing and indent > opened[-1]:
                yield replacement(3, start, source.span(line)[1] + 1, "")
                return
        if token.text == "{":
            opened.append(indent)
        elif token.text == "}" and not opened:
            yield replacement(3, token.start, token.end, "")
        elif token.text == "}":
            opened.pop()
    if opened:
        end = len(source.file.text.rstrip())
        yield replacement(3, end, end, "\n}")
