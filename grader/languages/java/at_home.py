"""Java on a student's machine: its version, and what works there but not in grading."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.languages.java.jdk import OLDEST_JDK, find_jdk
from grader.languages.java.outline import outline
from grader.languages.toolchains import Versions
from grader.messages import Message, message
from grader.model.hand_in import SourceFile

HOW_TO_INSTALL = "check.needs_jdk"
_ACCESS = re.compile(
    r"\bnew\s+(?:java\.\w+\.)?(?:ProcessBuilder|Socket|URL)(?=\s*\()|\bgetRuntime\(\)\.exec"
    r"|\b(?P<file>new\s+(?:[\w.]+\.)?(?:File\w*|RandomAccessFile|PrintWriter)|Paths?\.(?:of|get))"
    r"(?=\s*\()"
)
_ABSOLUTE = re.compile(r'\s*\(\s*"(?:/(?!dev/null)\w|[A-Za-z]:[/\\])')


def version(settings: Settings) -> str:
    return str(max(OLDEST_JDK, settings.java.release))


def choose_toolchain(settings: Settings) -> Versions:
    if settings.java.release > OLDEST_JDK:
        with suppress(GraderFailure):
            os.environ["JAVA_HOME"] = str(find_jdk(settings.java.release)[0])
    return {}


def pitfalls(source: SourceFile, paths: Sequence[str]) -> Iterator[tuple[str, Message]]:
    for found in _ACCESS.finditer(outline(source.text).code):
        if not found["file"] or _ABSOLUTE.match(source.text, found.end()):
            line, name = outline(source.text).line_at(found.start()), " ".join(found[0].split())
            yield "file_access", message("check.access", path=source.path, line=line, name=name)
            return
