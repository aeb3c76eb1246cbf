"""Java."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.languages.base import CompileError, Language
from grader.languages.java import crashes, hints
from grader.languages.java.outline import outline
from grader.languages.outline import Word
from grader.model.command import Toolchain

if TYPE_CHECKING:
    from grader.languages.editing import Editing
    from grader.languages.tracing import TracedCopy, Watcher
    from grader.model.hand_in import SourceFile

_SYNTAX = {
    "comment": r"//.*|/\*[^]*?(?:\*/|$)",
    "longString": r'"""[^]*?(?:"""|$)',
    "keywords": """abstract assert boolean break byte case catch char class continue default do
    double else enum extends final finally float for if implements import instanceof int interface
    long new package private protected public record return short static super switch synchronized
    this throw throws try var void volatile while yield""",
    "constants": "true false null",
}


class Java(Language):
    name, title, suffix = "java", "Java", ".java"
    build_files = ("pom.xml", "build.gradle", "build.gradle.kts", ".classpath")
    outline, hints = staticmethod(outline), hints.HINTS
    syntax, crashes = _SYNTAX, crashes

    def host_toolchain(self, version: str) -> Toolchain:
        from grader.languages.java.jdk import host_toolchain

        return host_toolchain(version)

    def editing(self) -> Editing:
        from grader.languages.java import edits

        return edits

    def traced_copy(self, used: Sequence[SourceFile], watcher: Watcher) -> TracedCopy | None:
        from grader.languages.java.tracing import traced_copy

        return traced_copy(used, watcher)

    def unreadable_line(self, text: str) -> int | None:
        from grader.languages.java.syntax import parse

        if (tree := parse(text)) is None:
            return 1
        node = tree.root_node
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        return node.start_point.row + 1 if node.has_error else None

    def members(self, text: str) -> Iterator[list[Word]]:
        from grader.languages.java.similarity import members

        return members(text)

    def is_newer(self, error: CompileError, line: str) -> bool:
        return bool(hints.NEWER_IN_ERROR.search(error.text) or hints.NEWER_IN_LINE.search(line))
