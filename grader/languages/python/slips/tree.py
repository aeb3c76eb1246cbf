"""A Python source's syntax tree, with each node's place in the text and its function."""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from grader.languages.editing import Expression, Function
from grader.languages.python.syntax import parse

LAMBDA, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(10)
"""How tightly an expression holds together."""
NUMBER, SEQUENCE, TRUTH = "number", "sequence", "truth"
_OF_OPERATORS = {ast.Or: OR, ast.And: AND, ast.Not: NOT, ast.Pow: POWER}
_OF_OPERATORS |= dict.fromkeys((ast.Mult, ast.Div, ast.FloorDiv, ast.Mod), PRODUCT)
_OF_OPERATORS |= dict.fromkeys((ast.USub, ast.UAdd, ast.Invert), SIGN)
_RESULTS = dict.fromkeys(("len", "int", "float", "abs", "sum", "round", "index", "count"), NUMBER)
_RESULTS |= dict.fromkeys(("list", "tuple", "sorted", "str", "split", "copy", "input"), SEQUENCE)
_RESULTS |= dict.fromkeys(("range", "enumerate", "zip", "join", "dict", "set"), SEQUENCE)
_DISPLAYS = (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.JoinedStr)
_ROLES = {"test": "condition", "ifs": "condition", "iter": "iterable"}
Owner = ast.FunctionDef | ast.Module


class Tree:
    def __init__(self, text: str, root: ast.Module) -> None:
        self.text, self.root = text, root
        self._starts = [0, 0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.parents: dict[ast.AST, tuple[Any, str]] = {}
        """With the name of the field that holds the node."""
        self.scopes: dict[ast.AST, Scope] = {}
        self.by_line: defaultdict[int, list[ast.AST]] = defaultdict(list)
        self.all_scopes = [Scope(self, root, None)]
        self._visit(root, self.all_scopes[0])

    def span(self, node: Any) -> tuple[int, int]:
        start = self._starts[node.lineno] + node.col_offset
        return start, self._starts[node.end_lineno] + node.end_col_offset

    def code(self, node: ast.AST, needs: int = LAMBDA) -> str:
        text = self.text[slice(*self.span(node))]
        return f"({text})" if tightness(node) < needs else text

    def indent(self, node: Any) -> str:
        line = self.text[self._starts[node.lineno] : self._starts[node.lineno + 1]]
        return line[: len(line) - len(line.lstrip())]

    def line_end(self, node: Any) -> int:
        return int(self._starts[node.end_lineno + 1] - 1)

    def role(self, node: ast.AST) -> str:
        parent, field = self.parents[node]
        if isinstance(parent, ast.BoolOp):
            return "condition"
        if isinstance(parent, ast.Return | ast.Assign | ast.AugAssign) and field == "value":
            return "returned" if isinstance(parent, ast.Return) else "value"
        return _ROLES.get(field, "part")

    def needs(self, node: ast.AST) -> int:
        """The tightness of what can stand in its place without brackets."""
        parent, field = self.parents[node]
        start, end = self.span(node)
        if self.text[start - 1 : start] == "(" and self.text[end : end + 1] == ")":
            return LAMBDA
        if isinstance(parent, ast.BoolOp | ast.UnaryOp) or field == "left":
            return tightness(parent) + isinstance(parent, ast.Compare)
        if isinstance(parent, ast.BinOp | ast.Compare | ast.IfExp):
            return tightness(parent) + 1
        is_owner = isinstance(parent, ast.Attribute | ast.Subscript) and field == "value"
        return ATOM if is_owner or field == "func" else LAMBDA

    def is_value(self, node: ast.AST) -> bool:
        """An expression for which another could stand."""
        parent, field = self.parents[node]
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        is_whole = field == "func" or isinstance(parent, ast.Expr)
        is_odd = isinstance(node, ast.Slice | ast.Starred)
        return isinstance(node, ast.expr) and is_read and not (is_whole or is_odd)

    def _visit(self, node: ast.AST, scope: "Scope") -> None:
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if hasattr(child, "_fields") and child._fields is not None:
                    if field in ("annotation", "returns", "decorator_list", "ctx", "op", "ops"):
                        continue
                    inner = scope
                    if isinstance(child, ast.FunctionDef):
                        self.all_scopes.append(inner := Scope(self, child, scope))
                    self.parents[child], self.scopes[child] = (node, field), inner
                    inner.nodes.append(child)
                    self.by_line[getattr(child, "lineno", 0)].append(child)
                    # Before 3.12 the parts of an f-string have no reliable places.
                    if not isinstance(child, ast.JoinedStr):
                        self._visit(child, inner)


class Scope:
    """A function, or all that stands outside functions."""

    def __init__(self, tree: Tree, owner: Owner, outer: "Scope | None") -> None:
        self._tree, self.owner, self.outer = tree, owner, outer
        self.nodes: list[Any] = []
        given = owner.args.args if isinstance(owner, ast.FunctionDef) else []
        self.parameters = tuple(each.arg for each in given if each.arg not in ("self", "cls"))

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """Its parameters first. Those of a function around it count too."""
        stored = (n.id for n in self.nodes if isinstance(n, ast.Name) and _is_stored(n))
        outer = self.outer.variables if self.outer and self.outer.outer else ()
        return tuple(dict.fromkeys([*self.parameters, *stored, *outer]))

    @cached_property
    def defined(self) -> frozenset[str]:
        named = (ast.FunctionDef, ast.ClassDef, ast.alias, ast.arg, ast.ExceptHandler)
        nodes: list[ast.AST] = [n for n in self.nodes if isinstance(n, named)]
        nodes += [each.owner for each in self._tree.all_scopes if each.outer is self]
        names = (getattr(n, "asname", None) or getattr(n, "name", None) or "" for n in nodes)
        given = (n.arg for n in nodes if isinstance(n, ast.arg))
        outer = self.outer.defined if self.outer else dir(builtins)
        return frozenset([*self.variables, *(n.partition(".")[0] for n in names), *given, *outer])

    def kind(self, node: ast.AST) -> str:
        """`NUMBER`, `SEQUENCE` or `TRUTH`, as far as the text shows."""
        return (
            self.kinds.get(node.id, "") if isinstance(node, ast.Name) else _kind(node, self.kinds)
        )

    @cached_property
    def kinds(self) -> dict[str, str]:
        kinds: dict[str, str] = {}
        for node in self.nodes:
            if isinstance(node, ast.Name) and (kind := self._kind_by_use(node, kinds)):
                kinds.setdefault(node.id, kind)
        return kinds

    @cached_property
    def function(self) -> Function:
        tree, owner = self._tree, self.owner
        span = tree.span(owner) if self.outer else (0, len(tree.text))
        fields = dict.fromkeys(re.findall(r"\bself\.(\w+) *=(?!=)", tree.text))
        expressions = (
            Expression(*tree.span(node), tree.role(node), tightness(node), tree.needs(node))
            for node in self.nodes
            if tree.is_value(node)
        )
        variables = self.variables[len(self.parameters) :]
        name = getattr(owner, "name", "")
        return Function(name, *span, self.parameters, variables, (*fields,), (*expressions,))

    def _kind_by_use(self, node: ast.Name, kinds: dict[str, str]) -> str:
        parent, field = self._tree.parents[node]
        if isinstance(parent, ast.Assign | ast.AugAssign) and field != "value":
            return _kind(parent.value, kinds)
        if field == "target":
            return (
                NUMBER
                if called(parent.iter if hasattr(parent, "iter") else node) == "range"
                else ""
            )
        if field == "iter" or (isinstance(parent, ast.Subscript) and field == "value"):
            return SEQUENCE
        if called(parent) in ("len", "enumerate", "list", "tuple", "sorted") and field == "args":
            return SEQUENCE
        if isinstance(parent, ast.Attribute) and node.id != "self":
            return SEQUENCE
        return NUMBER if called(parent) == "range" and field == "args" else ""


@lru_cache(maxsize=8)
def tree_of(text: str) -> Tree | None:
    # With one byte for each character, the tree's columns are those of the text.
    root = parse(text if text.isascii() else re.sub(r"[^\x00-\x7f]", "x", text))
    try:
        return Tree(text, root) if root else None
    except RecursionError:
        return None


def called(node: ast.AST) -> str:
    """The name of the function or method, if it is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def tightness(node: ast.AST) -> int:
    if isinstance(node, ast.BoolOp | ast.BinOp | ast.UnaryOp):
        return _OF_OPERATORS.get(type(node.op), SUM)
    if isinstance(node, ast.Lambda | ast.IfExp | ast.NamedExpr):
        return LAMBDA
    return COMPARISON if isinstance(node, ast.Compare) else ATOM


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Without the functions and classes inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.ClassDef | ast.Lambda):
            yield from (child, *own_nodes(child))


def always_leaves(block: list[ast.stmt]) -> bool:
    """Whether every way through it ends in `return` or `raise`."""
    return any(
        isinstance(each, ast.Return | ast.Raise)
        or (isinstance(each, ast.If) and always_leaves(each.body) and always_leaves(each.orelse))
        for each in block
    )


def _is_stored(node: ast.Name) -> bool:
    return isinstance(node.ctx, ast.Store)


def _kind(node: ast.AST, kinds: dict[str, str]) -> str:
    match node:
        case ast.Constant(value=bool()) | ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
            return TRUTH
        case ast.Constant(value=int() | float()) | ast.UnaryOp():
            return NUMBER
        case ast.Constant(value=str()) | ast.Subscript(slice=ast.Slice()):
            return SEQUENCE
        case ast.BinOp(op=ast.Add() | ast.Mult()):
            return _kind(node.left, kinds) or _kind(node.right, kinds)
        case ast.BinOp():
            return NUMBER
        case ast.Name():
            return kinds.get(node.id, "")
    return SEQUENCE if isinstance(node, _DISPLAYS) else _RESULTS.get(called(node), "")
