"""Finds the usual slips that raise no error of their own."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from grader.languages.editing import UsualSlip
from grader.languages.java.slips.statements import always_returns, printed_by
from grader.languages.java.slips.tree import LOOPS, METHODS, Tree, nearest
from grader.languages.java.tracing_names import descendants

_RESIZING = ("add", "remove", "clear", "addAll", "removeAll", "put")
_LEAVING = ("break_statement", "return_statement")


def silent_slips(tree: Tree) -> Iterator[UsualSlip]:
    for node in tree.nodes:
        sign = tree.part(node, "operator")
        if sign in ("==", "!=") and {*map(tree.type_of, node.named_children)} == {"String"}:
            yield UsualSlip("same_string", _line(node), sign)
        elif sign == "=" and tree.part(node, "left") == tree.part(node, "right"):
            if (name := tree.part(node, "left")) in tree.fields.get(tree.class_of(node), ()):
                yield UsualSlip("this_prefix", _line(node), name)
        elif node.type == "local_variable_declaration":
            yield from _hiding(tree, node)
        elif node.type == "method_declaration":
            yield from _printing(tree, node)
        elif node.type in LOOPS:
            yield from _in_loop(tree, node)


def _hiding(tree: Tree, declaration: Node) -> Iterator[UsualSlip]:
    """A local variable with the name and type of a field, which its method never gets at."""
    fields, method = tree.fields.get(tree.class_of(declaration), {}), nearest(declaration, *METHODS)
    for name, kind in tree.declared(declaration):
        is_known = re.search(rf"\.{re.escape(name)}\b|\bstatic\b", tree.code(method))
        is_handed_on = re.search(rf"(\breturn|[(,]) *{re.escape(name)} *[;,)]", tree.code(method))
        if fields.get(name) == kind and not (is_known or is_handed_on):
            yield UsualSlip("hidden_field", _line(declaration), name)


def _printing(tree: Tree, method: Node) -> Iterator[UsualSlip]:
    """It prints a value of its result's type, and each `return` has a constant."""
    inside = [*descendants(method, but=("lambda_expression", "class_body"))]
    returned = (v for e in inside if e.type == "return_statement" for v in e.named_children)
    kind = tree.part(method, "type")
    if kind != "void" and all(map(_is_constant, returned)):
        for each in reversed(inside):
            value = printed_by(tree, each)
            if value and tree.type_of(value) in ("", kind) and not _is_constant(value):
                yield UsualSlip("print_for_return", _line(each), tree.part(method, "name"))


def _is_constant(node: Node) -> bool:
    return node.type.endswith(("literal", "true", "false"))


def _in_loop(tree: Tree, loop: Node) -> Iterator[UsualSlip]:
    body = loop.child_by_field_name("body")
    inside = [*descendants(body, but=("lambda_expression", "class_body"))] if body else []
    if always_returns(body):
        returns = (each for each in inside if each.type == "return_statement")
        yield UsualSlip("return_in_loop", max(map(_line, returns)))
    counted = re.search(r"([\w.]+)\.size\(\)", tree.part(loop, "condition"))
    walked = re.sub(r"\.(keySet|values|entrySet)\(\)", "", tree.part(loop, "value"))
    # A loop by index may add as it goes, and remove if it goes backwards or steps back.
    changes = ("remove",) if counted else _RESIZING
    if counted and "++" in tree.part(loop, "update") and "--" not in tree.code(body):
        walked = counted[1]
    for call in (each for each in inside if walked and tree.part(each, "object") == walked):
        after = call.parent and call.parent.next_named_sibling
        if tree.part(call, "name") in changes and not (after and after.type in _LEAVING):
            yield UsualSlip("changed_in_loop", _line(call), walked)


def _line(node: Node) -> int:
    return node.start_point.row + 1
