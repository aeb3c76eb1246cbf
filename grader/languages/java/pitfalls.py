"""What works in a Java file at home, and would not in grading."""

import re
from collections.abc import Iterator, Sequence

from grader.languages.java.outline import outline
from grader.messages import Message, message
from grader.model.hand_in import SourceFile

_ACCESS = re.compile(
    r"\b(?:new\s+(?:java\.\w+\.)?(?:File(?:Writer|Reader|OutputStream|InputStream)?"
    r"|RandomAccessFile|ProcessBuilder|Socket|URL)(?=\s*\()|Files\.\w+|new\s+PrintWriter(?=\(\s+[,)])"
    r"|getRuntime\(\)\.exec)"
)


def pitfalls(source: SourceFile, files: Sequence[SourceFile]) -> Iterator[tuple[str, Message]]:
    """Warnings, each with the code of the finding that it would become in grading."""
    if found := _ACCESS.search(outline(source.text).code):
        line, name = outline(source.text).line_at(found.start()), " ".join(found[0].split())
        yield "file_access", message("check.access", path=source.path, line=line, name=name)
