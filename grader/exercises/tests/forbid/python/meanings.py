"""What an expression may stand for, as far as the source tells."""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from .scopes import FUNCTIONS, Binding, File, Import, Scope

TYPES = {each.__name__: each for each in (str, list, dict, set, tuple, int, float)}
_LITERALS = {
    **dict.fromkeys((ast.List, ast.ListComp), "list"),
    **dict.fromkeys((ast.Dict, ast.DictComp), "dict"),
    **dict.fromkeys((ast.Set, ast.SetComp), "set"),
    ast.Tuple: "tuple",
    ast.JoinedStr: "str",
}
IMPORTERS = ("__import__", "importlib.import_module", "importlib.__import__")


@dataclass(frozen=True)
class Library:
    """A module or a member of one, such as `math.sqrt` or `sorted`."""

    name: str


@dataclass(frozen=True)
class Instance:
    of: Scope | str


@dataclass(frozen=True)
class Method:
    """Of a library's object, such as `list.sort`."""

    name: str


@dataclass(frozen=True)
class Table:
    """A dictionary of something's members, as `vars` gives."""

    of: Meaning


Meaning = Library | Instance | Method | Table | Scope | None
"""A scope is the hand-in's own module, class or function. None is anything at all."""


class Program:
    """A file is read once the task or another file needs it."""

    def __init__(self, sources: Sequence[tuple[str, str]], exported: dict[str, set[str]]) -> None:
        """`exported` has what a star import brings, of the modules that matter."""
        self._sources, self._exported = sources, exported
        self._numbers: dict[str, list[int]] = defaultdict(list)
        for number, (path, _) in enumerate(sources):
            parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
            for start in range(len(parts)):
                self._numbers[".".join(parts[start:])].append(number)
        self.files: dict[int, File] = {}
        self.scopes: dict[ast.AST, Scope] = {}
        self.attributes: dict[str, list[Binding]] = defaultdict(list)
        """By name, the members of all own classes, and what is assigned to any attribute."""
        self._known: dict[ast.AST, set[Meaning]] = {}

    def read(self, number: int) -> File:
        """With the files that it imports. One that this Python cannot read runs nothing."""
        if number not in self.files:
            tree = ast.Module([], [])
            with suppress(SyntaxError, ValueError):
                tree = ast.parse(self._sources[number][1])
            self.files[number] = file = File(tree, number)
            for name, binding in file.attributes:
                self.attributes[name].append(binding)
            for scope, _ in file.definitions:
                self.scopes[scope.node] = scope
                for name, bindings in scope.names.items() if scope.is_class else ():
                    self.attributes[name] += bindings
            for binding in file.imports:
                if isinstance(binding.value, Import):
                    self._module(binding.value.module)
                    self._module(".".join(binding.value))
        return self.files[number]

    def of(self, node: ast.expr, scope: Scope) -> set[Meaning]:
        if node not in self._known:
            self._known[node] = set()  # For `a = a.next`.
            self._known[node] = set(self._meanings(node, scope))
        return self._known[node]

    def of_binding(self, binding: Binding) -> set[Meaning]:
        match binding.value:
            case Scope() as scope:
                return {Instance(scope) if binding.is_self else scope}
            case Import(module, "" | "*"):
                return self._module(module)
            case Import(module, name):
                return self._members(self._module(module), name)
            case ast.expr() as value:
                return self.of(value, binding.scope)
        return {None}

    def bindings(self, node: ast.Name, scope: Scope) -> list[Binding]:
        """None for a built-in. Outside of functions, a name is one's own once it is bound."""
        at: Scope | None = scope.outer_names.get(node.id, scope)
        while at:
            found = at.names.get(node.id, []) if at is scope or not at.is_class else []
            if at is scope and isinstance(at.node, ast.Module | ast.ClassDef):
                found = [each for each in found if each.end <= (node.lineno, node.col_offset)]
            if found := found or self._starred(at, node.id):
                return found
            at = at.parent
        return []

    def globals(self, module: Scope, name: str) -> list[Binding]:
        return module.names.get(name) or self._starred(module, name)

    def access(self, node: ast.expr, scope: Scope) -> tuple[set[Meaning], str | None] | None:
        """If it takes a member of something: of what, and its name if that is spelled out."""
        match node:
            case ast.Attribute(value=owner, attr=name):
                return self.of(owner, scope), name
            case ast.Call(func=called, args=[owner, name, *_]) if Library("getattr") in self.of(
                called, scope
            ):
                return self.of(owner, scope), literal(name)
            case (
                ast.Subscript(value=table, slice=key)
                | ast.Call(func=ast.Attribute(value=table, attr="get"), args=[key, *_])
            ):
                owners = {each.of for each in self.of(table, scope) if isinstance(each, Table)}
                return (owners, literal(key)) if owners else None
        return None

    def bases(self, scope: Scope) -> set[Meaning]:
        written = getattr(scope.node, "bases", ())
        return {each for base in written for each in self.of(base, scope.parent or scope)} - {scope}

    def member(self, owner: Meaning, name: str) -> set[Meaning]:
        match owner:
            case _ if name == "__dict__":
                return {Table(owner)}
            case Library(""):
                return self._module(name)
            case Library("sys") if name == "modules":
                return {Table(Library(""))}
            case Library() if name == "__self__":
                return {Library("builtins")}
            case Library() if name[0] == "_" and name[1:] in sys.stdlib_module_names:
                return self._module(name)
            case Library(module):
                return self._own(f"{module}.{name}") or {
                    Library(f"{module}.{name}".removeprefix("builtins."))
                }
            case Instance(str(kind)):
                return {Method(f"{kind}.{name}")}
            case Scope(parent=None):
                found = self.globals(owner, name)
                return self._all(found) if found else self._own(name) or {None}
            case Instance(Scope() as scope) | (Scope() as scope) if scope.is_class:
                if inherited := self._inherited(scope, name):
                    return inherited
        stored = (b for b in self.attributes.get(name, ()) if not isinstance(b.value, Scope))
        return {None, *self._all(stored)}

    def _meanings(self, node: ast.expr, scope: Scope) -> Iterator[Meaning]:
        if access := self.access(node, scope):
            yield from self._members(access[0], access[1]) if access[1] else [None]
            return
        match node:
            case ast.Name(id="__builtins__"):
                yield from (Library("builtins"), Table(Library("builtins")))
            case ast.Name(id=name):
                found = self.bindings(node, scope)
                yield from self._all(found) if found else [Library(name)]
            case ast.Call(func=called):
                for each in self.of(called, scope):
                    yield from self._results(each, node, scope)
            case ast.Lambda():
                yield self.scopes.get(node)
            case ast.IfExp(body=one, orelse=other):
                yield from self.of(one, scope) | self.of(other, scope)
            case ast.Constant(value=value):
                yield from [] if value is None else [Instance(type(value).__name__)]
            case _:
                yield Instance(_LITERALS[type(node)]) if type(node) in _LITERALS else None

    def _results(self, called: Meaning, call: ast.Call, scope: Scope) -> set[Meaning]:
        first = call.args[0] if call.args else None
        match called:
            case Scope() if called.is_class:
                return {Instance(called)}
            case Library(name) if name in IMPORTERS and first and (module := literal(first)):
                # `__import__("os.path")` is `os`.
                is_top = name.endswith("__import__") and len(call.args) + len(call.keywords) == 1
                return self._module(module.partition(".")[0] if is_top else module)
            case Library("globals" | "vars") if not first:
                return {Table(scope.module)}
            case Library("vars") if first:
                return {Table(each) for each in self.of(first, scope)}
            case Library("super") if isinstance(scope.node, FUNCTIONS) and scope.parent:
                return self.bases(scope.parent)
            case Library(name) if name in TYPES or name.startswith("collections."):
                return {Instance(name)}
        return {None}

    def _inherited(self, scope: Scope, name: str) -> set[Meaning]:
        classes, found = [scope], set[Meaning]()
        for each in classes:
            if any(isinstance(binding.value, Scope) for binding in each.names.get(name, ())):
                return self._all(each.names[name])
            for base in self.bases(each):
                if isinstance(base, Scope) and base not in classes:
                    classes.append(base)
                elif isinstance(base, Library) and name not in self.attributes:
                    found.add(Method(f"{base.name}.{name}"))
        return found

    def _starred(self, scope: Scope, name: str) -> list[Binding]:
        return [
            Binding(Import(module, name), scope, scope.node)
            for module in scope.stars
            if name in self._exported.get(module, ())
            or any(isinstance(own, Scope) and name in own.names for own in self._own(module))
        ]

    def _module(self, name: str) -> set[Meaning]:
        # `_heapq` is what `heapq` is made of.
        return self._own(name) or {Library(name.removeprefix("_"))}

    def _own(self, module: str) -> set[Meaning]:
        return {self.read(number).scope for number in self._numbers.get(module, ())}

    def _members(self, owners: Iterable[Meaning], name: str) -> set[Meaning]:
        return {each for owner in owners for each in self.member(owner, name)}

    def _all(self, bindings: Iterable[Binding]) -> set[Meaning]:
        return {each for binding in bindings for each in self.of_binding(binding)}


def literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
