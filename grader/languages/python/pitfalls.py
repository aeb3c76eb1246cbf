"""What works in a Python file at home, and would not in grading."""

import ast
import io
import sys
import tokenize
from collections.abc import Iterator, Sequence

from grader.languages.python.guest.imports import UNAVAILABLE
from grader.languages.python.syntax import parse, tree_or_line
from grader.messages import Message, message
from grader.model.hand_in import SourceFile

PYTHON = (3, 11)
"""The oldest that grading can run on, and so what the task sheet asks for."""

_ACCESS_MODULES = ("subprocess", "socket", "multiprocessing", "tempfile", "shutil", "urllib")
_ACCESS_CALLS = ("open", "write_text", "write_bytes", "read_text", "read_bytes", "FileHandler")
_DEBUGGER_CALLS = ("breakpoint", "set_trace")
_NEVER_IN_GRADING = ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")


def pitfalls(source: SourceFile, files: Sequence[SourceFile]) -> Iterator[tuple[str, Message]]:
    """Warnings, each with the code of the finding that it would become in grading."""
    if not (tree := parse(source.text)):
        return
    if line := _too_new(source.text):
        python = "{}.{}".format(*PYTHON)
        yield "compile_error", message("check.too_new", path=source.path, line=line, python=python)
    own = {part.removesuffix(".py") for file in files for part in file.path.split("/")}
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    available = {*own, *sys.stdlib_module_names - UNAVAILABLE, "labyrinth", "typing_extensions"}
    seen = set()
    for node in _graded_nodes(tree):
        for name in _modules(node) + _called(node, defined):
            is_import = not isinstance(node, ast.Call)
            if is_import and name not in available:
                code, key = "missing_module", "check.foreign_import"
            elif name in (_ACCESS_MODULES if is_import else _ACCESS_CALLS) and name not in own:
                code, key = "file_access", "check.access"
            elif not is_import and name in _DEBUGGER_CALLS:
                code, key = "breakpoint", "check.breakpoint"
            else:
                continue
            if name not in seen:
                seen.add(name)
                line = getattr(node, "lineno", 1)
                yield code, message(key, path=source.path, line=line, name=name)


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


def _too_new(text: str) -> int | None:
    """The first line that the oldest supported Python cannot read."""
    if sys.version_info[:2] == PYTHON:
        return None
    return line if isinstance(line := tree_or_line(text, PYTHON), int) else _reused_quote(text)


def _reused_quote(text: str) -> int | None:
    """`f"{cell["x"]}"` is easily written, and `feature_version` lets it through."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        is_nested = quotes and kind in ("STRING", "FSTRING_START")
        if is_nested and any(banned in token.string for banned in ("\\", *quotes)):
            return token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()
    return None
