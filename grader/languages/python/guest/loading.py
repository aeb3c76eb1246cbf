"""Runs a module's top level, so that test code there costs the Explorer nothing.

A statement that fails is skipped if it comes after the definitions, or if it fails only for want
of a terminal, a file or a library. A call of the Explorer is cut off, since it could leave state
behind that spoils the graded call.
"""

from __future__ import annotations

import sys

from .entry import METHOD_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from types import CodeType, FrameType
    from typing import Any

LAZY_ANNOTATIONS = 0x1000000
"""The flag of `from __future__ import annotations`, which is how Python behaves from 3.14 on."""
_NOT_AT_HOME = (SystemExit, EOFError, OSError, ImportError)
_HOME = ("argv", "environ", "get_ipython", "setlocale", "stdin", "stdout", "windll")
"""Names whose meaning depends on how and where a program is started."""


class TestRun(BaseException):
    """The Explorer was called while its module was being imported."""


class TopLevel:
    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = sources
        self._trees: dict[str, ast.Module] = {}
        self._handled: dict[str, set[int]] = {}
        self._paths: dict[str, str] = {}
        self.first_skipped: tuple[str, int] | None = None
        """Path and line."""
        self.is_watching = False
        """For a call of the Explorer. It slows a module down."""
        self.causes: dict[str, BaseException] = {}
        """Why a statement was skipped, by each `name`, `.attribute` or `*` that it binds."""

    def run(self, path: str, code: CodeType, names: dict[str, Any]) -> None:
        self._paths[code.co_filename] = path
        if (error := self._attempt(code, names)) is None:
            return
        import ast

        statements = self._tree(path).body
        failed_line = _line_in(error, code)
        definitions = [
            s.lineno for s in statements if isinstance(s, ast.ClassDef | ast.FunctionDef)
        ]
        for statement in statements:
            if (statement.end_lineno or 0) < failed_line:
                continue
            if error is None:
                alone = ast.Module([statement], [])
                part = compile(alone, code.co_filename, "exec", LAZY_ANNOTATIONS, dont_inherit=True)
                if (error := self._attempt(part, names)) is None:
                    continue
            is_late = "Explorer" in names or statement.lineno > max(
                definitions, default=sys.maxsize
            )
            if not self._may_skip(error, is_late or _asks_about_home(statement)):
                raise error
            self._skip(path, statement, error)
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
        return isinstance(error, (TestRun, *_NOT_AT_HOME)) or (is_dispensable and is_ordinary)

    def _skip(self, path: str, statement: ast.stmt, error: BaseException) -> None:
        import ast

        self.first_skipped = self.first_skipped or (path, statement.lineno)
        if isinstance(error, TestRun):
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
        import ast

        if path not in self._trees:
            self._trees[path] = ast.parse(self._sources[path])
        return self._trees[path]

    def _attempt(self, code: CodeType, names: dict[str, Any]) -> BaseException | None:
        profile = sys.getprofile()
        sys.setprofile(_cut_off_test_runs if self.is_watching else profile)
        try:
            exec(code, names)
        except BaseException as error:
            return error
        finally:
            sys.setprofile(profile)
        return None


def _asks_about_home(statement: ast.stmt) -> bool:
    import ast

    names = (getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(statement))
    return not isinstance(statement, ast.ClassDef) and any(name in _HOME for name in names)


def _cut_off_test_runs(frame: FrameType, event: str, argument: object) -> None:
    if event == "call" and frame.f_code.co_name in METHOD_NAMES:
        raise TestRun


def _line_in(error: BaseException, code: CodeType) -> int:
    entry = error.__traceback__
    while entry is not None and entry.tb_frame.f_code is not code:
        entry = entry.tb_next
    return entry.tb_lineno if entry else 0
