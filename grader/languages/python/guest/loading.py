"""Runs a module's top level, so that test code there costs the hand-in nothing.

A statement that fails is skipped if it comes after the definitions, or if it fails only for want
of a terminal, a file or a library. An import that fails in a circle is tried again at the end.
"""

from __future__ import annotations

import sys

from .rewriting import POSTPONED_ANNOTATIONS, Rewriter
from .trial_runs import TrialRun, TrialRuns

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable
    from types import CodeType, FrameType, ModuleType
    from typing import Any

    from .expected import Expected

_LARGEST_REWRITTEN = 200_000
"""In characters. A larger file is a table of data, whose tree would take much of the memory."""
_NOT_AT_HOME = (SystemExit, EOFError, OSError, ImportError)
_HOME = ("argv", "environ", "get_ipython", "setlocale", "stdin", "stdout", "windll")
"""Names whose meaning depends on how and where a program is started."""


class TopLevel:
    def __init__(
        self, sources: dict[str, str], expected: Expected, file_name: Callable[[str], str]
    ) -> None:
        self._sources, self._definition, self._file_name = sources, expected.definition, file_name
        self._is_program = expected.is_program
        self._rewriter = Rewriter(expected)
        self._trials = TrialRuns(expected.test_methods, self.path_of)
        self._trees: dict[str, ast.Module] = {}
        self._code: dict[str, CodeType] = {}
        self._handled: dict[str, set[int]] = {}
        self._paths: dict[str, str] = {}
        self._skipped: list[tuple[str, int]] = []
        self._imports: list[tuple[tuple[str, int], CodeType, dict[str, Any]]] = []
        self.causes: dict[str, BaseException] = {}
        """Why a statement was skipped, by each `name`, `.attribute` or `*` that it binds."""

    @property
    def used(self) -> list[str]:
        return list(self._paths.values())

    @property
    def first_skipped(self) -> tuple[str, int] | None:
        """Path and line."""
        return self._skipped[0] if self._skipped else self._trials.first

    def load(self, load_entry: Callable[[], ModuleType]) -> ModuleType:
        """Loads until no trial run has got under way."""
        while True:
            guarded = set(self._trials.statements)
            self._skipped, self._imports = [], []
            self.causes.clear()
            with self._trials:
                module = load_entry()
                for place, code, names in self._imports[:]:
                    if _attempt(code, names) is None:
                        self._skipped.remove(place)
            if guarded == self._trials.statements:
                return module
            self._trees.clear()
            self._code.clear()

    def compiled(self, path: str) -> CodeType:
        if path not in self._code:
            name = self._file_name(path)
            text = self._sources[path]
            is_plain = len(text) > _LARGEST_REWRITTEN and not self._trials.statements
            source = text if is_plain else self._tree(path)
            self._code[path] = compile(source, name, "exec", dont_inherit=True)
            self._paths[name] = path
        return self._code[path]

    def run(self, path: str, names: dict[str, Any]) -> None:
        code = self.compiled(path)
        if (error := _attempt(code, names)) is None:
            return
        if self._is_program:
            raise error
        import ast

        statements = self._tree(path).body
        failed_line = _line_in(error, code)
        definitions = (s for s in statements if isinstance(s, ast.ClassDef | ast.FunctionDef))
        last_definition = max((each.lineno for each in definitions), default=sys.maxsize)
        for statement in statements:
            if (statement.end_lineno or 0) < failed_line:
                continue
            alone, flags = ast.Module([statement], []), code.co_flags & POSTPONED_ANNOTATIONS
            part = compile(alone, code.co_filename, "exec", flags, dont_inherit=True)
            if error is None and (error := _attempt(part, names)) is None:
                continue
            is_late = self._definition in names or statement.lineno > last_definition
            is_test = is_late or self._trials.first is not None
            if not self._may_skip(error, is_test or _asks_about_home(statement)):
                raise error
            self._skip(path, statement, error)
            if isinstance(statement, ast.ImportFrom) and isinstance(error, ImportError):
                self._imports.append((self._skipped[-1], part, names))
            if is_late and isinstance(error, SystemExit):
                return
            error = None

    def is_handled(self, frame: FrameType | None) -> bool:
        """Whether the hand-in, in this frame or a caller, is ready for an import that fails."""
        while frame is not None:
            if (path := self.path_of(frame)) and frame.f_lineno in self._handled_lines(path):
                return True
            frame = frame.f_back
        return False

    def path_of(self, frame: FrameType) -> str:
        return self._paths.get(frame.f_code.co_filename, "")

    def _may_skip(self, error: BaseException, is_dispensable: bool) -> bool:
        if isinstance(error, ImportError):
            return not self.is_handled(sys._getframe())
        if isinstance(error, NameError) and (error.name in self.causes or "*" in self.causes):
            return True
        is_ordinary = isinstance(error, Exception) and not isinstance(error, SyntaxError)
        return isinstance(error, (TrialRun, *_NOT_AT_HOME)) or (is_dispensable and is_ordinary)

    def _skip(self, path: str, statement: ast.stmt, error: BaseException) -> None:
        import ast

        self._skipped.append((path, statement.lineno))
        if isinstance(error, TrialRun):
            return
        cause = self.causes.get(error.name or "", error) if isinstance(error, NameError) else error
        for node in ast.walk(statement):
            if isinstance(node, ast.alias):
                self.causes.setdefault(node.asname or node.name, self.causes.get(node.name, cause))
            elif isinstance(node, ast.ClassDef | ast.FunctionDef):
                self.causes.setdefault(node.name, cause)
            elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                name = node.id if isinstance(node, ast.Name) else f".{node.attr}"
                self.causes.setdefault(name, cause)

    def _handled_lines(self, path: str) -> set[int]:
        import ast

        if path not in self._handled:
            self._handled[path] = {
                line
                for node in ast.walk(self._tree(path))
                if (isinstance(node, ast.Try) and node.handlers)
                or (isinstance(node, ast.With) and "suppress" in ast.dump(node.items[0]))
                for line in range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
            }
        return self._handled[path]

    def _tree(self, path: str) -> ast.Module:
        if path not in self._trees:
            lines = [line for where, line in self._trials.statements if where == path]
            self._trees[path] = self._rewriter.tree(
                self._sources[path], self._file_name(path), lines
            )
        return self._trees[path]


def _attempt(code: CodeType, names: dict[str, Any]) -> BaseException | None:
    try:
        exec(code, names)
    except BaseException as error:
        return error
    return None


def _asks_about_home(statement: ast.stmt) -> bool:
    import ast

    names = (getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(statement))
    return not isinstance(statement, ast.ClassDef) and any(name in _HOME for name in names)


def _line_in(error: BaseException, code: CodeType) -> int:
    entry = error.__traceback__
    while entry is not None and entry.tb_frame.f_code is not code:
        entry = entry.tb_next
    return entry.tb_lineno if entry else 0
