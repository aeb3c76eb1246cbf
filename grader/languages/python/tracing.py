"""Rewrites a Python hand-in so that it reports each statement and each write to the tracer."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from grader.languages.python.syntax import parse
from grader.languages.tracing import (
    SHARED,
    Kind,
    Target,
    TracedCopy,
    TracedStatement,
    Watcher,
    Write,
)
from grader.model.hand_in import SourceFile

_TRACER, _WATCHER = "maze_grader_tracer", "maze_grader_watcher"
_KINDS = {
    ast.Return: Kind.RETURN,
    ast.Raise: Kind.RETURN,
    ast.Break: Kind.BREAK,
    ast.Continue: Kind.CONTINUE,
}
_OPERATIONS = (
    ast.operator,
    ast.boolop,
    ast.cmpop,
    ast.unaryop,
    ast.Constant,
    ast.Subscript,
    ast.Call,
)
_SELF = ("self", "cls")


def traced_copy(used: Sequence[SourceFile], watcher: Watcher) -> TracedCopy | None:
    statements: list[TracedStatement] = []
    files = []
    for file in used:
        if (tree := parse(file.text)) is None:
            return None
        body = _Rewriter(file.path, statements, watcher).block(tree.body, None)
        futures = [s for s in body if isinstance(s, ast.ImportFrom) and s.module == "__future__"]
        others = [statement for statement in body if statement not in futures]
        own = _code(f"from {_TRACER} import _tracer_\nimport {_WATCHER} as _watcher_")
        tree.body = [*futures, *own, *others]
        files.append(SourceFile(file.path, ast.unparse(ast.fix_missing_locations(tree))))
    for name, source in (
        (_TRACER, Path(__file__).with_name("tracer.py")),
        (_WATCHER, watcher.source),
    ):
        path = PurePosixPath(used[0].path).with_name(f"{name}.py")
        files.append(SourceFile(str(path), source.read_text("utf-8")))
    return TracedCopy(tuple(files), tuple(statements))


class _Rewriter:
    def __init__(self, path: str, statements: list[TracedStatement], watcher: Watcher) -> None:
        self._path, self._statements, self._watcher = path, statements, watcher
        self._locals: set[str] = set()
        self._in_class = False

    def block(self, body: list[ast.stmt], parent: int | None, arm: int = 0) -> list[ast.stmt]:
        return [new for statement in body for new in self._statement(statement, parent, arm)]

    def _statement(self, node: ast.stmt, parent: int | None, arm: int) -> list[ast.stmt]:
        match node:
            case ast.FunctionDef():
                self._function(node)
            case ast.ClassDef():
                outer, self._in_class = self._in_class, True
                node.body = self.block(node.body, None)
                self._in_class = outer
            case ast.If() | ast.While():
                kind = Kind.BRANCH if isinstance(node, ast.If) else Kind.LOOP
                number = self._add(node, kind, parent, arm, [node.test])
                at = ast.parse(f"_tracer_.at({number})", mode="eval").body
                node.test = ast.BoolOp(ast.And(), [at, node.test])
                node.body = self.block(node.body, number)
                node.orelse = self.block(node.orelse, number, 1)
            case ast.For():
                targets = list(self._targets(node.target))
                number = self._add(node, Kind.LOOP, parent, arm, [node.iter], targets)
                begin = _at(number) + self._wrote(number, targets, is_new=False)
                node.body = begin + self.block(node.body, number)
                node.orelse = self.block(node.orelse, number, 1)
                return [*_at(number), node]
            case ast.Match():
                number = self._add(node, Kind.BRANCH, parent, arm, [node.subject])
                for index, case in enumerate(node.cases):
                    case.body = self.block(case.body, number, index)
                return [*_at(number), node]
            case ast.Try():
                for part in ("body", "orelse", "finalbody"):
                    setattr(node, part, self.block(getattr(node, part), parent, arm))
                for handler in node.handlers:
                    handler.body = self.block(handler.body, parent, arm)
            case ast.With():
                node.body = self.block(node.body, parent, arm)
            case ast.Import() | ast.ImportFrom() | ast.Global() | ast.Nonlocal():
                pass
            case _ if _is_pause(node):
                number = self._add(node, Kind.RETURN, parent, arm, [node])
                resumed = ast.Try([node], [], [], _code("_tracer_.enter()"))
                return [*_at(number), *_code("_tracer_.leave()"), resumed]
            case ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case _:
                targets = list(dict.fromkeys(self._written_by(node)))
                kind = _KINDS.get(type(node), Kind.PLAIN)
                number = self._add(node, kind, parent, arm, [node], targets)
                return [*_at(number), node, *self._wrote(number, targets, is_new=True)]
        return [node]

    def _function(self, node: ast.FunctionDef) -> None:
        parts = list(ast.walk(node))
        pauses = sum(isinstance(each, ast.Yield | ast.YieldFrom) for each in parts)
        if pauses != sum(map(_is_pause, parts)):
            return  # It counts as part of the line that uses it.
        outer = self._locals, self._in_class
        self._locals, self._in_class = _locals_of(node), False
        parameters = [each.arg for each in node.args.args if each.arg not in _SELF]
        targets = [(Write(self._name(name)), name) for name in parameters]
        number = self._add(node, Kind.FUNCTION, None, 0, node.args.defaults, targets)
        begin = _at(number) + self._wrote(number, targets, is_new=False)
        enter, leave = "_tracer_.enter()", "_tracer_.leave()"
        if self._watcher.is_entry(node.name, "", len(parameters)):
            for name in parameters[:1]:
                enter += f"\n{name} = {self._watcher.argument.format(value=name)}"
            leave += f"\n{self._watcher.on_leaving}"
        # A name has to be declared global before the lines that are added here use it.
        declared = [s for s in node.body if isinstance(s, ast.Global | ast.Nonlocal)]
        body = self.block([s for s in node.body if s not in declared], number)
        node.body = [*declared, *_code(enter), ast.Try(begin + body, [], [], _code(leave))]
        self._locals, self._in_class = outer

    def _add(
        self,
        node: ast.stmt,
        kind: Kind,
        parent: int | None,
        arm: int,
        head: Sequence[ast.AST],
        targets: Iterable[Target] = (),
    ) -> int:
        parts = [part for each in head for part in ast.walk(each)]
        reads = {self._variable(p) for p in parts if isinstance(getattr(p, "ctx", 0), ast.Load)}
        if isinstance(node, ast.AugAssign):
            reads.add(self._variable(node.target))
        called = (self._variable(part.func) for part in parts if isinstance(part, ast.Call))
        constants = [part.value for part in parts if isinstance(part, ast.Constant)]
        writes = tuple(write for write, _ in targets)
        statement = TracedStatement(
            self._path,
            node.lineno,
            max([node.lineno, *(getattr(each, "end_lineno", 0) for each in head)]),
            kind,
            parent,
            arm,
            frozenset(reads - {"", *_SELF}),
            writes,
            frozenset(name.removeprefix(SHARED) for name in called),
            getattr(node, "name", ""),
            frozenset(text for text in constants if isinstance(text, str)),
            len(writes) <= 2
            and _is_table(getattr(node, "value", None) or getattr(node, "iter", None)),
            sum(isinstance(part, _OPERATIONS) for part in parts),
        )
        self._statements.append(statement)
        return len(self._statements) - 1

    def _written_by(self, node: ast.stmt) -> Iterator[Target]:
        if isinstance(node, ast.Assign | ast.Delete):
            for target in node.targets:
                yield from self._targets(target)
        elif isinstance(node, ast.AugAssign | ast.AnnAssign):
            yield from self._targets(node.target)
        match getattr(node, "value", None):
            case ast.Call(func=ast.Attribute(value=owner, attr=method)):
                if isinstance(node, ast.Expr) or method.startswith("pop"):
                    yield from self._targets(owner, in_part=True)

    def _targets(self, node: ast.expr, *, in_part: bool = False) -> Iterator[Target]:
        if isinstance(node, ast.Tuple | ast.List):
            for element in node.elts:
                yield from self._targets(element)
        elif isinstance(node, ast.Subscript):
            yield from self._targets(node.value, in_part=True)
        elif isinstance(node, ast.Name | ast.Attribute):
            code = ast.unparse(node)
            if code not in _SELF and code.replace(".", "_").isidentifier():
                yield Write(self._variable(node), in_part, code * code.startswith("self.")), code
                if isinstance(node, ast.Attribute):
                    yield from self._targets(node.value, in_part=True)

    def _wrote(self, number: int, targets: Sequence[Target], *, is_new: bool) -> list[ast.stmt]:
        # A function in a class's body cannot see that body's names, but as defaults.
        read = "lambda value={}: value" if self._in_class else "lambda: {}"
        calls = (
            f"_tracer_.wrote({number}, {n}, {read.format(code)}, {is_new})"
            for n, (_, code) in enumerate(targets)
        )
        return _code("\n".join(calls))

    def _variable(self, node: ast.AST) -> str:
        if isinstance(node, ast.Attribute):
            return SHARED + node.attr
        return self._name(node.id) if isinstance(node, ast.Name) else ""

    def _name(self, name: str) -> str:
        return name if name in self._locals or name in _SELF else SHARED + name


def _is_pause(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Yield)


def _is_table(value: ast.expr | None) -> bool:
    match value:
        case ast.List(elts=elements) | ast.Tuple(elts=elements) | ast.Dict(values=elements):
            return len(elements) > 2
        case ast.Constant(value=str(letters)):
            return len(letters) == 4 and letters.isupper()  # A table of letters.
    return False


def _locals_of(function: ast.FunctionDef) -> set[str]:
    """Without those that a function inside it uses too."""
    inner = [n for s in function.body for n in ast.walk(s) if isinstance(n, ast.FunctionDef)]
    theirs = {id(node) for each in inner for node in ast.walk(each)}
    names = {argument.arg for argument in function.args.args}
    shared: set[str] = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Global | ast.Nonlocal) and id(node) not in theirs:
            shared.update(node.names)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names |= set() if id(node) in theirs else {node.id}
    for each in inner:
        shared |= {n.id for n in ast.walk(each) if isinstance(n, ast.Name)} - _locals_of(each)
    return names - shared


def _at(number: int) -> list[ast.stmt]:
    return _code(f"_tracer_.at({number})")


def _code(text: str) -> list[ast.stmt]:
    return ast.parse(text).body
