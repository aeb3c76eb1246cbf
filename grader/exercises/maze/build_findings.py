"""Findings on a hand-in whose Explorer is missing, doubled or declared wrongly."""

from collections.abc import Sequence

from grader.exercises.maze.languages.java.names import maze_type
from grader.exercises.maze.languages.outline import OUTLINES, explorer_outline
from grader.messages import Message, message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.run import Location

MISSING_PARTS = ("method", "parameter", "constructor")
SIGNATURE_REMARKS = ("static", "not_public", "own_maze", "return_type")


def no_explorer(files: Sequence[SourceFile]) -> Finding:
    if not files:
        return Finding("no_explorer", message("build.no_sources"), _hint_on_files("no_sources"))
    hint = _hint_on_files("no_explorer")
    for file in files:
        if location := _method_in(file):
            text = message("build.misnamed", path=file.path)
            return Finding("no_explorer", text, hint, location=location)
    return Finding("no_explorer", message("build.no_explorer", paths=_listed(files)), hint)


def several_explorers(entry: SourceFile, rivals: Sequence[SourceFile]) -> Finding:
    text = message("build.several", path=entry.path, others=_listed(rivals))
    hint = message("build.hint_several")
    return Finding("several_explorers", text, hint, Severity.REMARK, needs_a_look=True)


def left_out(note: Message) -> Finding:
    text, hint = message("build.left_out", **note.params), _hint_on_files("no_sources")
    return Finding("left_out_file", text, hint, needs_a_look=True)


def signature(key: str, entry: SourceFile, language: str, package: str) -> Finding:
    text, hint = message(f"build.{key}"), signature_hint(language, package)
    severity = Severity.REMARK if key in SIGNATURE_REMARKS else Severity.MISTAKE
    return Finding("signature", text, hint, severity, location=_method_in(entry))


def signature_hint(language: str, package: str) -> Message:
    return message(f"build.hint_signature_{language}", maze=maze_type(package))


def _hint_on_files(key: str) -> Message:
    names = " / ".join(each.FILE for each in OUTLINES.values())
    return message(f"build.hint_{key}", files=names)


def _method_in(file: SourceFile) -> Location | None:
    line = explorer_outline(file).method_line
    return Location(file.path, line) if line else None


def _listed(files: Sequence[SourceFile]) -> str:
    return ", ".join(file.path for file in files[:5]) + (", …" if len(files) > 5 else "")
