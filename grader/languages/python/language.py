"""Python hand-ins. There is nothing to compile: the guest imports the sources from memory."""

import io
import tokenize
from collections.abc import Sequence
from contextlib import suppress

from grader.config.limits import RunLimits
from grader.languages.base import CompileError, Tools
from grader.languages.python.outline import PythonOutline, outline
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program, ProgramFile

_INTERPRETER_MB = 24
_HINTS = {
    "IndentationError": "indentation",
    "TabError": "indentation",
    "expected ':'": "colon",
    "was never closed": "brackets",
}


class Python:
    name, title, suffix, explorer_file = "python", "Python", ".py", "explorer.py"
    library_files: tuple[str, ...] = ("labyrinth.py",)

    def declared_encoding(self, data: bytes) -> str | None:
        with suppress(SyntaxError, LookupError, ValueError):
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            data.decode(encoding)
            # Windows editors say latin-1, and write the quotation marks of cp1252. UTF-8 is the
            # reader's answer where no coding line stands.
            return {"iso-8859-1": "cp1252", "utf-8": None}.get(encoding, encoding)
        return None

    def outline(self, text: str) -> PythonOutline:
        return outline(text)

    def merits(self, file: SourceFile) -> tuple[bool, ...]:
        source, named = outline(file.text), f"/{file.path}".lower().endswith("/explorer.py")
        # An explorer.py may also import its Explorer from a helper module.
        return named and source.has(r"\bExplorer\b"), source.method_line > 0

    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        modules = (ProgramFile(f.path, f.path, f.text.encode("utf-8", "replace")) for f in files)
        return Build(True, used=(entry.path,)), Program(entry.path, tuple(modules))

    def hint(self, error: CompileError, files: Sequence[SourceFile]) -> str | None:
        return next((name for words, name in _HINTS.items() if words in error.text), None)

    def command(self, toolchain: Toolchain, form: str, limits: RunLimits) -> Command:
        memory_mb = limits.memory_mb + limits.stack_mb + _INTERPRETER_MB
        # Not -I, which would ignore the hash seed. The environment is ours alone anyway.
        options = "-S", "-s", "-B", "-X", "utf8"
        start = f"{toolchain.guest}/start.py", str(memory_mb), str(limits.stack_mb)
        return Command(
            (toolchain.executable, *options, *start),
            memory_mb,
            {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"},
            (*toolchain.readable, toolchain.guest),
            host=(toolchain.executable, *options, f"{toolchain.guest}/host.py"),
        )


LANGUAGE = Python()
