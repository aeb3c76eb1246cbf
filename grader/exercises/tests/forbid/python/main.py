"""Reports the facts that rules.py describes, in the protocol of a warm compiler."""

from __future__ import annotations

import ast
import sys
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache

from grader.languages.python.guest.link import Link, from_hex, to_hex

from .entries import Entry
from .meanings import IMPORTERS, TYPES, Instance, Library, Meaning, Program, literal
from .scopes import FUNCTIONS, File, Mention, Scope

_EVALUATORS = {Library("eval"), Library("exec")}
_OF_TEST_CODE = ("print", "input", "__name__")
_ANYTHING = -1


class Inspection:
    def __init__(
        self,
        sources: Sequence[tuple[str, str]],
        used: int,
        asked: Sequence[str],
        entries: Sequence[Entry],
    ) -> None:
        self._asked, self._entries = asked, entries
        self._program = program = Program(
            sources, {name: names for each in entries for name, names in each.exported.items()}
        )
        self._parts: dict[ast.AST | None, int] = {None: 0}
        self.facts = [f"knows 0 {at} 0 0" for at, entry in enumerate(entries) if entry.is_known]
        modules = [program.read(number).scope for number in range(used)]
        self._needs(None, *(module.node for module in modules))
        for name in asked:
            # A later file may hold an old version of the same function.
            for module in [each for each in modules if program.globals(each, name)][:1]:
                found = (each for each in program.member(module, name) if isinstance(each, Scope))
                self._needs(None, *(each.node for each in found))
                self._needs(None, *(binding.part for binding in program.globals(module, name)))
        done: set[int] = set()
        while pending := sorted(program.files.keys() - done):
            done.add(pending[0])
            self._file(program.files[pending[0]])

    def _file(self, file: File) -> None:
        is_program = "__main__" in self._asked and file.scope.file == 0
        for statement in file.tree.body:
            if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
                continue
            if is_program:
                self._needs(file.tree, statement)
            for name in _filled_by(statement):
                for binding in file.scope.names.get(name, ()):
                    self._needs(binding.part, statement)
        for binding in file.imports:
            self._needs(binding.part, *map(_module_of, self._program.of_binding(binding)))
        for scope, holder in file.definitions:
            if self._runs_unnamed(scope):
                self._needs(file.tree if holder is scope.node else holder, scope.node)
        called = {each.node.func for each in file.mentions if isinstance(each.node, ast.Call)}
        for mention in file.mentions:
            self._mention(mention, mention.node in called)

    def _runs_unnamed(self, scope: Scope) -> bool:
        """Whether it may be called by the tests, by Python itself or by a decorator."""
        program, node, parent = self._program, scope.node, scope.parent or scope
        name = getattr(node, "name", "")
        decorators = (program.of(each, parent) for each in getattr(node, "decorator_list", ()))
        if not name or any(isinstance(each, Scope) for found in decorators for each in found):
            return True
        is_foreign = any(not isinstance(base, Scope) for base in program.bases(parent))
        return parent.is_class and (is_foreign or name.startswith("__") or name in self._asked)

    def _mention(self, mention: Mention, is_called: bool) -> None:
        program, (node, scope, part) = self._program, mention
        meanings, access = program.of(node, scope), program.access(node, scope)
        own = [each for each in meanings if isinstance(each, Scope)]
        self._needs(part, *(each.node for each in own), *map(_module_of, own))
        if isinstance(node, ast.Name):
            # A test that resets a global is not needed by those who read it.
            bindings = program.bindings(node, scope)
            self._needs(part, *(b.part for b in bindings if node.id not in b.scope.outer_names))
        for at, entry in enumerate(self._entries):
            if any(map(entry.covers, meanings)):
                self._report("may_use" if own else "uses", mention, at)
            elif is_called and isinstance(node, ast.Name) and entry.covers(Library(node.id)):
                file = program.files[scope.file]
                is_global = program.bindings(node, scope) == file.scope.names.get(node.id)
                if is_global and not file.is_firm(node.id):
                    self._report("may_use", mention, at)
        if access:
            self._access(mention, *access, is_called)
        if isinstance(node, ast.Call):
            self._call(mention, node)

    def _access(
        self, mention: Mention, owners: set[Meaning], name: str | None, is_called: bool
    ) -> None:
        modules = [each for each in owners if isinstance(each, Scope) and not each.parent]
        if name is None:
            is_library = any(isinstance(each, Library) for each in owners)
            if modules or is_library or any(entry.is_method for entry in self._entries):
                self._report("may_use", mention, _ANYTHING)
            return
        namesakes = self._program.attributes.get(name, [])
        globals_ = [
            binding for module in modules for binding in self._program.globals(module, name)
        ]
        methods = [each for each in namesakes if isinstance(each.value, Scope)]
        self._needs(mention.part, *(each.part for each in (*methods, *globals_)))
        is_open = None in owners and not any(isinstance(each, Instance) for each in owners)
        for at, entry in enumerate(self._entries) if is_open else ():
            covers = entry.covers_method(name)
            if covers is not False and (is_called or not namesakes):
                self._report("uses" if covers and not namesakes else "may_use", mention, at)

    def _call(self, mention: Mention, call: ast.Call) -> None:
        program, scope = self._program, mention.scope
        called = program.of(call.func, scope)
        text = literal(call.args[0]) if call.args else None
        if called & _EVALUATORS and text is not None:
            self._evaluated(mention, text)
        elif called & {*_EVALUATORS, *map(Library, IMPORTERS)} and text is None:
            self._report("may_use", mention, _ANYTHING)
        targets = _functions(program, called)
        if isinstance(call.func, ast.Attribute):
            name = call.func.attr
            owners = program.of(call.func.value, scope)
            if len(targets) > 1 or any(isinstance(getattr(o, "of", 0), str) for o in owners):
                self._link("may_call", mention, targets)
                targets = []
            elif (
                not targets and None in owners and not any(hasattr(t, name) for t in TYPES.values())
            ):
                namesakes = {each.value for each in program.attributes.get(name, ())}
                self._link("may_call", mention, _functions(program, namesakes))
        self._link("calls", mention, targets)
        # As in `map(flatten, items)`.
        for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
            passed = [each for each in program.of(argument, scope) if _is_function(each)]
            kind = "calls" if isinstance(argument, ast.Lambda) or _maps(called) else "may_call"
            self._link(kind, mention, _functions(program, passed))

    def _evaluated(self, mention: Mention, text: str) -> None:
        with suppress(SyntaxError, ValueError):
            tree = ast.parse(text.strip())
            for node in ast.walk(tree):
                ast.copy_location(node, mention.node)
            inner = File(tree, mention.scope.file)
            inner.scope.parent = mention.scope
            for each in inner.mentions:
                self._mention(each._replace(part=mention.part), True)

    def _needs(self, part: ast.AST | None, *others: ast.AST | None) -> None:
        for other in filter(None, others):
            self.facts.append(f"needs {self._number(part)} {self._number(other)} 0 0")

    def _link(self, kind: str, mention: Mention, targets: list[ast.AST]) -> None:
        for target in targets:
            self._report(kind, mention, self._number(target))

    def _report(self, kind: str, mention: Mention, target: int) -> None:
        node, scope, part = mention
        line = node.end_lineno if isinstance(node, ast.Attribute) else node.lineno
        self.facts.append(f"{kind} {self._number(part)} {target} {scope.file} {line}")

    def _number(self, part: ast.AST | None) -> int:
        return self._parts.setdefault(part, len(self._parts))


def _filled_by(statement: ast.stmt) -> set[str]:
    """The variables that a top-level statement may change in place, unless it is test code."""
    nodes = list(ast.walk(statement))
    if any(isinstance(n, ast.Assert) or getattr(n, "id", "") in _OF_TEST_CODE for n in nodes):
        return set()
    changed = [
        n.value.func for n in nodes if isinstance(n, ast.Expr) and isinstance(n.value, ast.Call)
    ]
    changed += [
        n
        for n in nodes
        if isinstance(n, ast.expr) and isinstance(getattr(n, "ctx", None), ast.Store)
    ]
    owners = (n.value for n in changed if isinstance(n, ast.Attribute | ast.Subscript))
    return {n.id for owner in owners for n in ast.walk(owner) if isinstance(n, ast.Name)}


def _module_of(meaning: Meaning) -> ast.AST | None:
    return meaning.module.node if isinstance(meaning, Scope) else None


def _is_function(meaning: object) -> bool:
    return isinstance(meaning, Scope) and isinstance(meaning.node, FUNCTIONS)


def _maps(called: set[Meaning]) -> bool:
    return any(Library(name) in called for name in ("map", "filter", "sorted", "min", "max"))


def _functions(program: Program, meanings: Iterable[object]) -> list[ast.AST]:
    """For a class, its constructor."""
    own = [each for each in meanings if isinstance(each, Scope)]
    made = [each for scope in own if scope.is_class for each in program.member(scope, "__init__")]
    return [each.node for each in (*own, *made) if isinstance(each, Scope) and _is_function(each)]


def main() -> None:
    sys.setrecursionlimit(5000)
    warnings.simplefilter("ignore")
    entry = cache(Entry)
    link, sources = Link(), []
    link.send("ready")
    while True:
        match link.receive():
            case ["source", _, path, text]:
                sources.append((from_hex(path), from_hex(text)))
            case ["compile", used, asked, forbidden, _]:
                try:
                    entries = [entry(text) for text in from_hex(forbidden).split()]
                    facts = Inspection(sources, int(used), from_hex(asked).split(), entries).facts
                    link.send(f"class 00 00 {to_hex(' '.join(dict.fromkeys(facts)))}", "end done")
                except (RecursionError, MemoryError):
                    link.send("end overwhelmed")
                sources = []
