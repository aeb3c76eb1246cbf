"""Python on a student's machine: its version, and what works there but not in grading."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache

from grader.config.settings import Settings
from grader.errors import MissingVersion
from grader.languages.python.guest.imports import UNAVAILABLE
from grader.languages.python.interpreter import OWN_VERSION, find_interpreter
from grader.languages.python.syntax import parse
from grader.languages.python.versions import OLDEST, numbers
from grader.languages.toolchains import Versions
from grader.messages import Message, message
from grader.model.hand_in import SourceFile

HOW_TO_INSTALL = "check.needs_python"
_ACCESS_MODULES = ("subprocess", "socket", "urllib")
_CALLS_WITH_PATHS = ("open", "Path", "FileHandler", "basicConfig", "makedirs", "mkdir", "chdir")
_ABSOLUTE = re.compile(r"/(?!dev/null)\w|[A-Za-z]:[/\\]")
_DEBUGGER_CALLS = ("breakpoint", "set_trace")
_NEVER_IN_GRADING = ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")


def version(settings: Settings) -> str:
    return settings.python.version or OLDEST


def choose_toolchain(settings: Settings) -> Versions:
    """The course's Python if it is installed. A newer one can stand in for it, an older one not."""
    wanted = version(settings)
    stands_in = numbers(OWN_VERSION) > numbers(wanted) and not _is_installed(wanted)
    return {} if stands_in else {"python": wanted}


@cache
def _is_installed(version: str) -> bool:
    try:
        return bool(find_interpreter(version))
    except MissingVersion:
        return False


def pitfalls(source: SourceFile, paths: Sequence[str]) -> Iterator[tuple[str, Message]]:
    if not (tree := parse(source.text)):
        return
    own = {part.removesuffix(".py") for path in paths for part in path.split("/")}
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    available = {*own, *sys.stdlib_module_names - UNAVAILABLE, "typing_extensions"}
    seen = set()
    for node in _graded_nodes(tree):
        for name in _modules(node) + _called(node, defined):
            is_import = not isinstance(node, ast.Call)
            if is_import and name not in available:
                code, key = "missing_module", "check.foreign_import"
            elif _leaves_its_folder(node, name) and name not in own:
                code, key = "file_access", "check.access"
            elif not is_import and name in _DEBUGGER_CALLS:
                code, key = "breakpoint", "check.breakpoint"
            else:
                continue
            if name not in seen:
                seen.add(name)
                line = getattr(node, "lineno", 1)
                yield code, message(key, path=source.path, line=line, name=name)


def _leaves_its_folder(node: ast.AST, name: str) -> bool:
    if not isinstance(node, ast.Call):
        return name in _ACCESS_MODULES
    if name == "Process" and any(keyword.arg == "target" for keyword in node.keywords):
        return True
    arguments = [*node.args[:1], *(keyword.value for keyword in node.keywords)]
    texts = (str(each.value) for each in arguments if isinstance(each, ast.Constant))
    return name in _CALLS_WITH_PATHS and any(map(_ABSOLUTE.match, texts))


def _graded_nodes(tree: ast.Module) -> Iterator[ast.AST]:
    """The nodes in reading order, but for main blocks and imports inside a `try`."""
    pending: list[ast.AST] = [tree]
    while pending:
        yield (node := pending.pop())
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_IN_GRADING:
            children = list(node.orelse)
        elif isinstance(node, ast.Try) and node.handlers:
            children = [child for child in children if not _modules(child)]
        pending += reversed(children)


def _modules(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module.partition(".")[0]]
    return []


def _called(node: ast.AST, defined: set[str]) -> list[str]:
    if not isinstance(node, ast.Call):
        return []
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    return [name] if name and name not in defined else []
