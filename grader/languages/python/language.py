"""Python."""

from __future__ import annotations

import io
import re
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from grader.languages.base import CompileError, Language
from grader.languages.outline import Word
from grader.languages.python import crashes
from grader.languages.python.outline import outline
from grader.model.command import Toolchain

if TYPE_CHECKING:
    from grader.config.settings import Settings
    from grader.languages.editing import Editing
    from grader.languages.tracing import TracedCopy, Watcher
    from grader.model.finding import Finding
    from grader.model.hand_in import SourceFile

_SYNTAX = {
    "comment": "#.*",
    "longString": r'"""[^]*?(?:"""|$)|' r"'''[^]*?(?:'''|$)",
    "keywords": """and as assert async await break class continue def del elif else except
    finally for from global if import in is lambda nonlocal not or pass raise return try
    while with yield""",
    "constants": "True False None",
}
_HINTS = {
    "IndentationError": "indentation",
    "TabError": "indentation",
    "expected ':'": "colon",
    "was never closed": "brackets",
}
# Lines of Python 3.12 and later: an f-string with its own quotes or a backslash between the braces,
# a t-string, type parameters and aliases, and several exceptions without brackets.
_NEWER = re.compile(
    r"""\b[rR]?[fF][rR]?(["'])(?:(?!\1).)*?\{(?:(?!\1)[^{}])*(?:\1[^{}]*?\1|\\)[^{}]*\}"""
    r"""|(?<![\w\\"'])t["'].*\{|^\s*(?:type\s+\w+(?:\[.*\])?\s*=|(?:def|class)\s+\w+\[\*{0,2}[A-Z])"""
    r"|^\s*except\s+\w+Error\s*,\s*\w+Error"
)


class Python(Language):
    name, title, suffix = "python", "Python", ".py"
    outline, hints = staticmethod(outline), _HINTS
    syntax, crashes = _SYNTAX, crashes

    def declared_encoding(self, data: bytes) -> str | None:
        with suppress(SyntaxError, LookupError, ValueError):
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            data.decode(encoding)
            # Windows editors say latin-1, and write the quotation marks of cp1252. UTF-8 is the
            # reader's answer where no coding line stands.
            return {"iso-8859-1": "cp1252", "utf-8": None}.get(encoding, encoding)
        return None

    def host_toolchain(self, version: str) -> Toolchain:
        from grader.languages.python.interpreter import find_interpreter

        python = find_interpreter(version)
        readable = python.executable, *python.libraries
        return Toolchain(f"Python {python.version}", python.executable, readable)

    def editing(self) -> Editing:
        from grader.languages.python import edits

        return edits

    def traced_copy(self, used: Sequence[SourceFile], watcher: Watcher) -> TracedCopy | None:
        from grader.languages.python.tracing import traced_copy

        return traced_copy(used, watcher)

    def unreadable_line(self, text: str) -> int | None:
        from grader.languages.python.syntax import MAX_CHARACTERS, tree_or_line

        found = tree_or_line(text) if len(text) <= MAX_CHARACTERS else 1
        return found if isinstance(found, int) else None

    def members(self, text: str) -> Iterator[list[Word]]:
        from grader.languages.python.similarity import members

        return members(text)

    def is_newer(self, error: CompileError, line: str) -> bool:
        from grader.languages.python.versions import MARK

        return MARK in error.text or _NEWER.search(line) is not None

    def held_to_course(self, files: Sequence[SourceFile], settings: Settings) -> list[SourceFile]:
        from grader.languages.python.interpreter import OWN_VERSION
        from grader.languages.python.versions import held_to

        if (version := settings.python.version or OWN_VERSION) == OWN_VERSION:
            return list(files)
        return [held_to(version, file, files) for file in files]

    def name_newer_version(
        self, finding: Finding, files: Sequence[SourceFile], version: str
    ) -> Finding:
        from grader.languages.python.versions import as_newer_version

        return as_newer_version(finding, files, version)
