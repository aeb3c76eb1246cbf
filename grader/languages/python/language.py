"""Python hand-ins. There is nothing to compile: the guest imports the sources from memory."""

import io
import tokenize
from collections.abc import Sequence
from contextlib import suppress

from grader.languages.base import Language, Tools
from grader.languages.python.outline import outline
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program, ProgramFile

_HINTS = {
    "IndentationError": "indentation",
    "TabError": "indentation",
    "expected ':'": "colon",
    "was never closed": "brackets",
}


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
        # An explorer.py may also import its Explorer from a helper module.
        return named and source.has(r"\bExplorer\b"), source.method_line > 0

    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        modules = (ProgramFile(f.path, f.path, f.text.encode("utf-8", "replace")) for f in files)
        return Build(True, used=(entry.path,)), Program(entry.path, tuple(modules))


LANGUAGE = Python()
