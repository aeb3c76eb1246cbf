"""Python hand-ins. There is nothing to compile: the guest imports the sources from memory."""

import io
import re
import tokenize
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from grader.config.settings import Settings
from grader.languages.base import CompileError, Language, Tools
from grader.languages.python.interpreter import OWN_VERSION
from grader.languages.python.outline import outline
from grader.languages.python.versions import MARK, as_newer_version, held_to
from grader.languages.toolchains import short_version
from grader.model.finding import Finding
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program, ProgramFile
from grader.resources import PACKAGE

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
    name, title, suffix, explorer_file = "python", "Python", ".py", "explorer.py"
    library_files = ("labyrinth.py",)
    outline, hints = staticmethod(outline), _HINTS

    def declared_encoding(self, data: bytes) -> str | None:
        with suppress(SyntaxError, LookupError, ValueError):
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            data.decode(encoding)
            # Windows editors say latin-1, and write the quotation marks of cp1252. UTF-8 is the
            # reader's answer where no coding line stands.
            return {"iso-8859-1": "cp1252", "utf-8": None}.get(encoding, encoding)
        return None

    def merits(self, file: SourceFile) -> tuple[bool, ...]:
        source, named = outline(file.text), f"/{file.path}".lower().endswith("/explorer.py")
        # An explorer.py may also import its Explorer from a helper module, or inherit the method.
        has_method = source.method_line > 0 or source.has(r"\bclass\s++Explorer\(\s*+(?!object)\w")
        return named and source.has(r"\bExplorer\b"), has_method

    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        needed = [file for file in files if not _is_library(file)]
        running = short_version(tools.toolchain.version)
        if (version := tools.settings.python.version or running) != running:
            needed = self.held_to_course(needed, tools.settings)
        modules = (ProgramFile(f.path, f.path, f.text.encode("utf-8", "replace")) for f in needed)
        return Build(True, used=(entry.path,), version=version), Program(entry.path, tuple(modules))

    def is_newer(self, error: CompileError, line: str) -> bool:
        return MARK in error.text or _NEWER.search(line) is not None

    def held_to_course(self, files: Sequence[SourceFile], settings: Settings) -> list[SourceFile]:
        if (version := settings.python.version or OWN_VERSION) == OWN_VERSION:
            return list(files)
        return [held_to(version, file, files) for file in files]

    def name_newer_version(
        self, finding: Finding, files: Sequence[SourceFile], version: str
    ) -> Finding:
        return as_newer_version(finding, files, version)


LANGUAGE = Python()


def _is_library(file: SourceFile) -> bool:
    """A copy of labyrinth.py, from any kit, to whose top level nothing has been added."""
    if not f"/{file.path}".endswith("/labyrinth.py"):
        return False
    return "ExampleMaze" in outline(file.text).types and _top_level(file.text) <= _library_names()


@cache
def _library_names() -> set[str]:
    return _top_level((PACKAGE / "languages/python/guest/labyrinth.py").read_text("utf-8"))


def _top_level(text: str) -> set[str]:
    return set(re.findall(r"^(?:class |def )?(\w+)", outline(text).code, re.MULTILINE))
