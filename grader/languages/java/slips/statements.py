"""Edits of one statement or declaration. Weights are as for expressions."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from grader.languages.editing import Edit, Phrase, TextChange, replacement
from grader.languages.java.slips.tree import (
    AND,
    ATOM,
    LOOPS,
    METHODS,
    NUMBERS,
    OR,
    Tree,
    field_of,
    nearest,
)
from grader.languages.java.tracing_names import descendants

_WIDER = {"int": {"double": 0.6, "long": 0.3}, "float": {"double": 1.0}, "long": {"double": 0.6}}
_IS_SET = r" *(\+\+|--|[-+/*]?=[^=])"
_VARIABLES = ("identifier", "field_access", "array_access")
_PRINT = re.compile(r"System\.out\.print(ln)?\(")


def statement_edits(tree: Tree, node: Node, phrases: Sequence[Phrase]) -> Iterator[Edit]:
    if node.type in ("local_variable_declaration", "field_declaration"):
        yield from _of_declaration(tree, node)
    elif node.type == "if_statement" or node.type in LOOPS:
        yield from _of_body(tree, node)
    elif node.type == "return_statement":
        yield from _of_return(tree, node)
    elif node.type == "expression_statement":
        for weight, text in _in_place_of(tree, node.named_children[0]):
            yield replacement(weight, *node.byte_range, text)
    if node.type in ("return_statement", "throw_statement") or printed_by(tree, node):
        for phrase in (each for each in phrases if each.text.startswith("throw ")):
            yield replacement(phrase.weight, *node.byte_range, tree.qualified(phrase.text))
    if node.type.endswith("statement") and node.parent and node.parent.type == "block":
        indent = tree.text[node.start_byte - node.start_point.column : node.start_byte]
        gap = " " if indent.strip() else f"\n{indent}"
        is_last = node.type in ("return_statement", "throw_statement", "break_statement")
        for weight, text in _forgotten(tree, node):
            at = node.start_byte if is_last else node.end_byte
            yield replacement(weight, at, at, text + gap if is_last else gap + text)


def _of_declaration(tree: Tree, node: Node) -> Iterator[Edit]:
    kind, first = node.child_by_field_name("type"), node.child_by_field_name("declarator")
    assert kind and first
    for other, weight in _WIDER.get(tree.code(kind), {}).items():
        is_counter = field_of(node) == "init"
        if not is_counter and re.search(rf"\b{other}\b", tree.text):
            yield replacement(weight, *kind.byte_range, other)
    if node.type == "field_declaration" and not tree.part(first, "value"):
        made = tree.code(kind).partition("<")[0]
        made = {"List": "ArrayList", "Map": "HashMap", "Set": "HashSet"}.get(made, made)
        if "<" in tree.code(kind):
            yield replacement(
                1, first.end_byte, first.end_byte, tree.qualified(f" = new {made}<>()")
            )


def _of_body(tree: Tree, node: Node) -> Iterator[Edit]:
    body = node.child_by_field_name("body") or node.child_by_field_name("consequence")
    after = node.next_named_sibling
    if body and body.type == ";":
        yield replacement(5, *body.byte_range, "")
    elif (
        body
        and after
        and body.type != "block"
        and after.start_point.column > node.start_point.column
    ):
        # The indentation says that the next statement belongs to it too.
        head, margin = body.prev_sibling or body, " " * node.start_point.column
        closing = TextChange(after.end_byte, after.end_byte, f"\n{margin}}}")
        yield Edit(5, (TextChange(head.end_byte, head.end_byte, " {"), closing))
    if other := node.child_by_field_name("alternative"):
        assert body
        yield replacement(2 if ends_the_loop(other) else 0.2, body.end_byte, other.end_byte, "")


def _of_return(tree: Tree, node: Node) -> Iterator[Edit]:
    value = next(iter(node.named_children), None)
    if value and nearest(node, *LOOPS) and tree.wanted(value) == "boolean":
        if value.type in ("true", "false"):
            yield replacement(0.3, *node.byte_range, "continue;")
        else:
            yield replacement(1.5, *node.byte_range, f"if ({tree.code(value)}) return true;")
            yield replacement(
                1.5, *node.byte_range, f"if (!{tree.code(value, ATOM)}) return false;"
            )
    if (before := node.prev_named_sibling) and (printed := printed_by(tree, before)):
        yield replacement(2, before.start_byte, node.end_byte, f"return {tree.code(printed)};")


def _in_place_of(tree: Tree, node: Node) -> Iterator[tuple[float, str]]:
    code, kind = tree.code(node), tree.type_of(node)
    if node.type == "assignment_expression":
        target, value = node.children[0], node.children[-1]
        name, kind = tree.code(target), tree.type_of(target)
        if turned := re.search(r"(?<![-+*/=])=([-+]) ", code):
            yield 5, f"{code.replace(turned[0], f'{turned[1]}= ', 1)};"
        elif kind == "boolean" and nearest(node, *LOOPS) and value.type not in ("true", "false"):
            yield 2, f"{name} = {name} && {tree.code(value, AND)};"
            yield 2, f"{name} = {name} || {tree.code(value, OR)};"
        elif kind == "String" and tree.part(node, "operator") == "=":
            yield 0.8, f"{name} += {tree.code(value)};"
        elif kind in NUMBERS and tree.part(node, "operator") == "=" and nearest(node, *LOOPS):
            is_fresh = not re.search(rf"\b{re.escape(name)}\b", tree.code(value))
            yield from [(1.2, f"{name} += {tree.code(value)};")] * is_fresh
        elif kind == "String":
            yield 0.6, f"{name} = {tree.code(value)} + {name};"
    elif node.type == "object_creation_expression" and kind.endswith(("Exception", "Error")):
        yield 5, f"throw {code};"
    elif printed := node.parent and printed_by(tree, node.parent):
        yield 1, f"return {tree.code(printed)};"
    elif node.type == "method_invocation" and kind not in ("", "void"):
        # Its result is thrown away.
        given = [node.children[0], *node.children[-1].named_children]
        kept = [tree.code(e) for e in given if tree.type_of(e) == kind and e.type in _VARIABLES]
        yield from ((3, f"{name} = {code};") for name in kept[:1])
        if tree.part(nearest(node, *METHODS), "type") == kind:
            yield 2.5, f"return {code};"
        for name in (name for name, of in tree.variables_at(node).items() if of == kind):
            yield from ((0.8, f"{name} {sign} {code};") for sign in ("=", "+="))


def _forgotten(tree: Tree, node: Node) -> Iterator[tuple[float, str]]:
    """What beginners leave out at the end of a block."""
    after, method, loop = node.next_named_sibling, nearest(node, *METHODS), nearest(node, *LOOPS)
    if not method or (after and after.type != "return_statement"):
        return
    body, is_void = tree.code(loop or method), tree.part(method, "type") == "void"
    fields = "|".join(map(re.escape, tree.fields.get(tree.class_of(node), ())))
    changes_state = is_void or re.search(rf"\b({fields}){_IS_SET}", tree.code(method))
    for name, kind in tree.variables_at(node).items():
        is_counter = name in tree.part(loop, "condition") or (
            changes_state and name not in tree.locals_at(node)
        )
        if re.search(rf"\b{re.escape(name)}{_IS_SET}", body) or not is_counter:
            continue
        if kind == "int":
            yield from ((0.7, f"{name}++;"), (0.6, f"{name}--;"))
        links = (link for link, of in tree.fields.get(kind, {}).items() if of == kind)
        yield from ((0.6, f"{name} = {name}.{link};") for link in links)
    if loop and (removal := re.search(r"\.remove\((\w+)\);$", tree.code(node))):
        yield 2, f"{removal[1]}--;"
    if nearest(node, "if_statement") and is_void:
        yield 0.6, "return;"


def printed_by(tree: Tree, statement: Node) -> Node | None:
    """The value, if the statement prints one."""
    if statement.type == "expression_statement" and _PRINT.match(tree.code(statement)):
        return next(iter(statement.children[0].children[-1].named_children), None)
    return None


def ends_the_loop(node: Node) -> bool:
    """Whether it is in a loop, and returns on every way through it."""
    return nearest(node, *LOOPS) is not None and always_returns(node)


def always_returns(node: Node | None) -> bool:
    if node and node.type == "if_statement":
        arms = map(node.child_by_field_name, ("consequence", "alternative"))
        return all(map(always_returns, arms))
    if node and node.type == "block":
        goes_on = any(each.type == "continue_statement" for each in descendants(node))
        return not goes_on and any(map(always_returns, node.named_children))
    return node is not None and node.type == "return_statement"
