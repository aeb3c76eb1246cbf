"""Finds the usual slips that raise no error of their own."""

import ast
from collections.abc import Collection, Iterator

from grader.languages.editing import UsualSlip
from grader.languages.python.slips.tree import Scope, Tree, always_leaves, called, own_nodes

_RESIZING = ("append", "extend", "insert", "remove", "pop", "add", "discard", "clear")


def silent_slips(tree: Tree, unanswered: Collection[str]) -> Iterator[UsualSlip]:
    for scope in tree.all_scopes:
        if isinstance(scope.owner, ast.FunctionDef):
            yield from _printing(tree, scope, scope.owner.name, unanswered)
            yield from _lost_assignments(tree, scope)
        for loop in (each for each in scope.nodes if isinstance(each, ast.For | ast.While)):
            yield from _in_loop(tree, loop)


def _printing(
    tree: Tree, scope: Scope, name: str, unanswered: Collection[str]
) -> Iterator[UsualSlip]:
    """A function that only prints, though a test or the program itself uses its result."""
    if any(
        isinstance(n, ast.Yield) or (isinstance(n, ast.Return) and n.value) for n in scope.nodes
    ):
        return
    if name in unanswered or any(called(n) == name and tree.is_value(n) for n in tree.parents):
        prints = [each for each in scope.nodes if called(each) == "print" and each.args]
        yield from (UsualSlip("print_for_return", each.lineno, name) for each in prints[::-1])


def _lost_assignments(tree: Tree, scope: Scope) -> Iterator[UsualSlip]:
    """A local variable that nothing reads, and that has the name of a field or a global."""
    everything = list(ast.walk(scope.owner))
    declared = {name for n in everything if isinstance(n, ast.Global) for name in n.names}
    assignments = [each for each in scope.nodes if isinstance(each, ast.Assign)]
    for assignment in assignments:
        if not isinstance(target := assignment.targets[0], ast.Name) or target.id in declared:
            continue
        later = (n for n in everything if isinstance(n, ast.Name) and n.lineno > assignment.lineno)
        if any(n.id == target.id for n in later if isinstance(n.ctx, ast.Load)):
            continue
        is_method = isinstance(tree.parents[scope.owner][0], ast.ClassDef)
        if is_method and f"self.{target.id}" in tree.text:
            yield UsualSlip("self_prefix", assignment.lineno, target.id)
        elif target.id in tree.all_scopes[0].variables and target.id not in scope.parameters:
            yield UsualSlip("global", assignment.lineno, target.id)


def _in_loop(tree: Tree, loop: ast.For | ast.While) -> Iterator[UsualSlip]:
    inside = [node for each in loop.body for node in (each, *own_nodes(each))]
    returns = [each for each in inside if isinstance(each, ast.Return)]
    if returns and always_leaves(loop.body) and ast.Continue not in map(type, inside):
        yield UsualSlip("return_in_loop", max(each.lineno for each in returns))
    if not isinstance(loop, ast.For):
        return
    walked = loop.iter
    while called(walked) in ("enumerate", "range", "len", "keys", "items", "values"):
        assert isinstance(walked, ast.Call)
        walked = walked.args[-1] if walked.args else getattr(walked.func, "value", walked.func)
    name = ast.unparse(walked)
    changes = [
        node
        for node in inside
        if (called(node) in _RESIZING and ast.unparse(node.func).rpartition(".")[0] == name)  # type: ignore[attr-defined]
        or (isinstance(node, ast.Delete) and ast.unparse(node.targets[0]).startswith(f"{name}["))
    ]
    if changes and not all(_is_last_round(tree, each) for each in changes):
        yield UsualSlip("changed_in_loop", loop.lineno, tree.code(walked))


def _is_last_round(tree: Tree, node: ast.AST) -> bool:
    while not isinstance(node, ast.stmt):
        node = tree.parents.get(node, (ast.Pass(),))[0]
    parent, field = tree.parents.get(node, (None, ""))
    return any(isinstance(each, ast.Break | ast.Return) for each in getattr(parent, field, ()))
