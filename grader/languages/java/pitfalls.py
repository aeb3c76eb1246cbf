"""What works in a Java file at home, and would not in grading."""

import re
from collections.abc import Iterator, Sequence

from grader.languages.java.outline import outline
from grader.messages import Message, message
from grader.model.hand_in import SourceFile

_ACCESS = re.compile(
    r"\bnew\s+(?:java\.\w+\.)?(?:ProcessBuilder|Socket|URL)(?=\s*\()|\bgetRuntime\(\)\.exec"
    r"|\b(?P<file>new\s+(?:[\w.]+\.)?(?:File\w*|RandomAccessFile|PrintWriter)|Paths?\.(?:of|get))"
    r"(?=\s*\()"
)
_ABSOLUTE = re.compile(r'\s*\(\s*"(?:/(?!dev/null)\w|[A-Za-z]:[/\\])')


def pitfalls(source: SourceFile, files: Sequence[SourceFile]) -> Iterator[tuple[str, Message]]:
    """Warnings, each with the code of the finding that it would become in grading."""
    for found in _ACCESS.finditer(outline(source.text).code):
        if not found["file"] or _ABSOLUTE.match(source.text, found.end()):
            line, name = outline(source.text).line_at(found.start()), " ".join(found[0].split())
            yield "file_access", message("check.access", path=source.path, line=line, name=name)
            return
