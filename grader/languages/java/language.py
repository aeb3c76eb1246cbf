"""Java."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.languages.base import CompileError, Language
from grader.languages.java import crashes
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

# What javac's errors mean, for those that beginners meet most. It speaks English, and tersely.
_HINTS = {
    "cannot find symbol": "unknown_name",
    "does not exist": "unknown_package",
    "reached end of file": "braces",
    "class, interface, enum": "braces",
    "';' expected": "semicolon",
    "missing return statement": "no_return",
    "incompatible types": "types",
    "might not have been initialized": "no_value",
    "static context": "static",
}

# A javac knows the syntax of its own and the next version, but not a later library.
_LIST = r"java\.util\.(?:List|ArrayList|Stack|Vector)\b"
_LATER_METHODS = (
    (r"(?:get|add|remove)(?:First|Last)\(", _LIST),
    (r"reversed\(\)", r"java\.util\.\w*(?:List|Stack|Deque)\b"),
    (r"(?:clamp|ceilDiv|ceilMod)\(", r"java\.lang\.Math\b"),
    (r"repeat\(", r"java\.lang\.String"),
    (r"(?:isBlank|strip\w*|lines|formatted)\(", r"java\.lang\.String\b"),
    (r"toList\(\)", r"java\.util\.stream\.Stream\b"),
    (r"(?:of|copyOf)\(", r"java\.util\.(?:List|Set|Map)\b"),
)
_NEWER_IN_ERROR = re.compile(
    r"not supported in -source|preview feature|'_' is a keyword|variable IO\b|"
    + "|".join(
        rf"symbol: +method {name}.*\n.*location: .*{owner}" for name, owner in _LATER_METHODS
    )
)
_NEWER_IN_LINE = re.compile(
    r"^\s*import\s+module\s+\w|\b(?:instanceof|case)\s+[A-Z][\w.]*\(\s*(?:var|[\w.]+)\s+\w"
)


class Java(Language):
    name, title, suffix = "java", "Java", ".java"
    build_files = ("pom.xml", "build.gradle", "build.gradle.kts", ".classpath")
    outline, hints = staticmethod(outline), _HINTS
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
        return bool(_NEWER_IN_ERROR.search(error.text) or _NEWER_IN_LINE.search(line))
