"""Finds the names of the standard library that a file uses and a version of Python lacks.

The facts are typeshed's. Names of modules, of what they hold, and of their functions' keywords are
found. The methods of a value are not, since its type is unknown.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from typeshed_client import ImportedInfo, ModulePath, NameInfo, OverloadedName, Resolver
from typeshed_client.finder import get_search_context, get_typeshed_versions

_LATEST = "3.99"
_ASKS_FOR_VERSION = re.compile(r"\b(version_info|hasattr)\b")
# The guest stands in for this import, since it changes nothing in a run.
_PROVIDED = ("typing.override",)


class Use(NamedTuple):
    name: str
    """Such as itertools.batched."""
    line: int
    end: int
    """Where its last word ends in that line, in bytes of UTF-8."""
    binds: bool = False
    """It is imported under its own name."""

    @property
    def word(self) -> str:
        return self.name.rpartition(".")[2]


def newer_names(tree: ast.Module, version: str) -> list[Use]:
    """In reading order."""
    uses = _uses(tree, version)
    return sorted(set(uses), key=lambda use: (use.line, use.end))


def _uses(tree: ast.Module, version: str) -> Iterator[Use]:
    scope = _Scope(tree)
    for node in _unguarded_nodes(tree):
        found = [use for use in _candidates(node, scope) if _is_newer(use.name, version)]
        yield from (use for use in found if not (use.binds and use.name in _PROVIDED))
        if isinstance(node, ast.Call) and node.keywords:
            for function in scope.meanings(node.func):
                newer = _keywords(function, _LATEST) - _keywords(function, version)
                for each in node.keywords if _keywords(function, version) else ():
                    if each.arg in newer:
                        end = each.col_offset + len(each.arg)
                        yield Use(f"{function}.{each.arg}", each.lineno, end)


def _candidates(node: ast.AST, scope: "_Scope") -> Iterator[Use]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield Use(alias.name, alias.lineno, alias.col_offset + len(alias.name))
    elif isinstance(node, ast.ImportFrom) and not node.level:
        for alias in node.names:
            end = alias.col_offset + len(alias.name)
            yield Use(f"{node.module}.{alias.name}", alias.lineno, end, not alias.asname)
    elif isinstance(node, ast.Attribute | ast.Name) and isinstance(node.ctx, ast.Load):
        is_imported = isinstance(node, ast.Name) and node.id in scope.bound
        for name in () if is_imported else scope.meanings(node):
            yield Use(name, node.end_lineno or 0, node.end_col_offset or 0)


def _unguarded_nodes(tree: ast.Module) -> Iterator[ast.AST]:
    """All but those under a condition that asks what this Python has."""
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        test = ast.walk(node.test) if isinstance(node, ast.If | ast.IfExp) else ()
        words = (getattr(each, "id", None) or getattr(each, "attr", "") for each in test)
        if not any(map(_ASKS_FOR_VERSION.match, words)):
            yield node
            pending += ast.iter_child_nodes(node)


class _Scope:
    """What a file's names stand for, if the whole file is taken as one scope."""

    def __init__(self, tree: ast.Module) -> None:
        self.bound: dict[str, str] = {}
        """With what each is imported as. Empty for a name of the student's own."""
        self._starred = ["builtins"]
        own = []
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    self.bound[alias.asname or top] = alias.name if alias.asname else top
            elif isinstance(node, ast.ImportFrom):
                module = "." * node.level + (node.module or "")
                self._starred += [module for alias in node.names if alias.name == "*"]
                self.bound |= {a.asname or a.name: f"{module}.{a.name}" for a in node.names}
            elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                own.append(node.id)
            elif isinstance(node, ast.arg):
                own.append(node.arg)
            elif isinstance(name := getattr(node, "name", None), str):
                own += [] if isinstance(node, ast.alias) else [name]
        self.bound |= dict.fromkeys(own, "")

    def meanings(self, node: ast.expr) -> list[str]:
        """The dotted names that this expression may stand for."""
        path = ""
        while isinstance(node, ast.Attribute):
            path = f".{node.attr}{path}"
            node = node.value
        if not isinstance(node, ast.Name):
            return []
        if node.id in self.bound:
            return [self.bound[node.id] + path] if self.bound[node.id] else []
        # A star import from the hand-in's own module may have brought any name.
        if not all(_exists(module, _LATEST) for module in self._starred):
            return []
        return [f"{module}.{node.id}{path}" for module in self._starred]


def _is_newer(name: str, version: str) -> bool:
    return not _exists(name, version) and _exists(name, _LATEST, exported=True)


def _exists(name: str, version: str, *, exported: bool = False) -> bool:
    if not all(word.isidentifier() and word.isascii() for word in name.split(".")):
        return False
    *parents, last = name.split(".")
    stubs = _stubs(version)
    # The resolver minds the first version of a package, but not that of a module in it.
    listed = get_typeshed_versions(stubs.ctx.typeshed).get(name)
    if listed and listed.min > stubs.ctx.version:
        return False
    if parents and (info := stubs.get_module(ModulePath(tuple(parents))).names.get(last)):
        return info.is_exported or not exported
    return stubs.get_module(ModulePath((*parents, last))).exists


def _keywords(function: str, version: str) -> set[str]:
    """Its parameters that can be named. None are known of a class or a catch-all."""
    found = _stubs(version).get_fully_qualified_name(function) if _exists(function, version) else 0
    info = found.info if isinstance(found, ImportedInfo) else found
    if not isinstance(info, NameInfo):
        return set()
    forms = info.ast.definitions if isinstance(info.ast, OverloadedName) else [info.ast]
    signatures = [each.args for each in forms if isinstance(each, ast.FunctionDef)]
    if not signatures or any(each.kwarg for each in signatures):
        return set()
    # The empty name tells a function without such parameters from an unknown one.
    return {"", *(arg.arg for each in signatures for arg in each.args + each.kwonlyargs)}


@cache
def _stubs(version: str) -> Resolver:
    major, minor = map(int, version.split("."))
    return Resolver(get_search_context(version=(major, minor), search_path=[], platform="linux"))
