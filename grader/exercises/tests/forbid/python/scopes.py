"""The scopes of a Python file: which names each binds, and to what."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_PLAIN = (*FUNCTIONS, ast.ClassDef, ast.Assign, ast.Import, ast.ImportFrom)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Import(NamedTuple):
    module: str
    name: str = ""


class Binding(NamedTuple):
    value: ast.expr | Import | Scope | None
    """None where the source does not tell. A class stands for an object of it under `is_self`."""
    scope: Scope
    """Where the value is worked out."""
    part: ast.AST
    end: tuple[int, int] = (0, 0)
    """The line and column from which it holds."""
    is_self: bool = False


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: Scope | None
    file: int
    names: dict[str, list[Binding]] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)
    """The modules that it imports everything from."""
    outer_names: dict[str, Scope] = field(default_factory=dict)
    """By `global` and `nonlocal`."""

    @property
    def module(self) -> Scope:
        return self.parent.module if self.parent else self

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)


class Mention(NamedTuple):
    node: ast.expr
    scope: Scope
    part: ast.AST
    """The function, class or top-level statement that it is in."""


class File:
    """Annotations are passed over: they compute nothing."""

    def __init__(self, tree: ast.Module, number: int) -> None:
        self.tree, self.scope = tree, Scope(tree, None, number)
        self.mentions: list[Mention] = []
        self.imports: list[Binding] = []
        self.attributes: list[tuple[str, Binding]] = []
        """What is assigned to an attribute of any object."""
        self.definitions: list[tuple[Scope, ast.AST]] = []
        """Functions and classes, each with the part that holds it."""
        self._deleted: set[str] = set()
        self._assigned: dict[ast.AST, ast.expr] = {}
        for statement in tree.body:
            self._visit(statement, self.scope, statement)

    def is_firm(self, name: str) -> bool:
        """Whether a global is bound whatever happens, and so hides the built-in of its name."""
        plain = {each for each in self.tree.body if isinstance(each, _PLAIN)}
        is_bound = any(
            each.part in plain and each.scope is self.scope for each in self.scope.names[name]
        )
        return is_bound and name not in self._deleted

    def _visit(self, node: ast.AST, scope: Scope, part: ast.AST) -> None:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            self._define(node, scope, part)
            return
        if isinstance(node, _COMPREHENSIONS):
            scope = Scope(node, scope, scope.file)
        self._note(node, scope, part)
        for name, child in ast.iter_fields(node):
            for each in child if isinstance(child, list) else [child]:
                if isinstance(each, ast.AST) and name != "annotation":
                    self._visit(each, scope, part)

    def _note(self, node: ast.AST, scope: Scope, part: ast.AST) -> None:
        match node:
            case ast.Assign(targets=targets, value=value):
                self._assigned |= dict.fromkeys(targets, value)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                self._assigned[target] = value
            case ast.Name(id=name, ctx=ast.Store()):
                given = self._assigned.get(node)
                self._bind(name, Binding(given, scope, part, _end(given or node)))
            case ast.Name(id=name, ctx=ast.Del()):
                self._deleted.add(name)
            case ast.Attribute(attr=name, ctx=ast.Store()):
                self.attributes.append((name, Binding(self._assigned.get(node), scope, part)))
            case ast.Name() | ast.Attribute() | ast.Call() | ast.Subscript():
                self.mentions.append(Mention(node, scope, part))
            case ast.Import() | ast.ImportFrom():
                self._import(node, scope, part)
            case ast.Global(names=names):
                scope.outer_names |= dict.fromkeys(names, scope.module)
            case ast.Nonlocal(names=names) if scope.parent:
                scope.outer_names |= dict.fromkeys(names, scope.parent)
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
                self._bind(name, Binding(None, scope, part))

    def _import(self, node: ast.Import | ast.ImportFrom, scope: Scope, part: ast.AST) -> None:
        for alias in node.names:
            whole = bound = Import(alias.name)
            if isinstance(node, ast.ImportFrom) and node.module:
                whole = bound = Import(node.module, alias.name)
            elif not alias.asname:
                bound = Import(alias.name.partition(".")[0])
            self.imports.append(Binding(whole, scope, part))
            if alias.name == "*":
                scope.stars.append(whole.module)
            else:
                name = alias.asname or bound.name or bound.module
                self._bind(name, Binding(bound, scope, part))

    def _define(
        self,
        node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef,
        scope: Scope,
        holder: ast.AST,
    ) -> None:
        inner = Scope(node, scope, scope.file)
        self.definitions.append((inner, holder))
        decorators: list[ast.expr] = getattr(node, "decorator_list", [])
        if not isinstance(node, ast.Lambda):
            self._bind(node.name, Binding(inner, scope, node, _end(node)))
        if isinstance(node, ast.ClassDef):
            head = [*node.bases, *(keyword.value for keyword in node.keywords)]
        else:
            given = node.args
            head = [*given.defaults, *filter(None, given.kw_defaults)]
            listed = *given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg
            has_self = scope.is_class and "staticmethod" not in map(ast.unparse, decorators)
            for at, parameter in enumerate(filter(None, listed)):
                is_self = has_self and at == 0
                binding = Binding(scope if is_self else None, inner, node, is_self=is_self)
                self._bind(parameter.arg, binding)
        for each in (*decorators, *head):
            self._visit(each, scope, node)
        for statement in [node.body] if isinstance(node, ast.Lambda) else node.body:
            self._visit(statement, inner, node)

    def _bind(self, name: str, binding: Binding) -> None:
        scope = binding.scope.outer_names.get(name, binding.scope)
        binding = binding if scope is binding.scope else binding._replace(end=(0, 0))
        scope.names.setdefault(name, []).append(binding)


def _end(node: ast.expr | ast.stmt) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0
