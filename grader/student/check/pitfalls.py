"""What would go wrong on handing in, or surprise the student, though the check itself passes."""

import re
from collections.abc import Iterator

from grader.languages.java.outline import outline
from grader.languages.python.pitfalls import python_pitfalls
from grader.messages import Message, message
from grader.model.finding import Severity
from grader.model.hand_in import SourceFile
from grader.student.check.checker import Outcome
from grader.student.check.manifest import KitManifest, digest

_ROUTINE_NOTES = ("intake.skipped", "intake.unpacked", "intake.decoded", "intake.duplicate")
_JAVA_ACCESS = re.compile(
    r"\b(?:new\s+(?:java\.\w+\.)?(?:File(?:Writer|Reader|OutputStream|InputStream)?"
    r"|RandomAccessFile|ProcessBuilder|Socket|URL)(?=\s*\()|Files\.\w+|new\s+PrintWriter(?=\(\s+[,)])"
    r"|getRuntime\(\)\.exec)"
)


def pitfalls(outcome: Outcome, assignment: KitManifest) -> Iterator[tuple[Message, ...]]:
    """Each is one or more sentences."""
    told = {finding.code for finding in outcome.result.findings}
    for source in outcome.evidence.sources:
        if source.path.endswith(".py"):
            found = python_pitfalls(source, outcome.project.hand_in.files)
        else:
            found = _java_pitfalls(source)
        for code, warning in found:
            # Where there is a sandbox, the runs have shown whether an access matters.
            if code not in told and (code != "file_access" or outcome.sandbox == "none"):
                yield (warning,)
    for finding in outcome.result.findings:
        if finding.severity is Severity.REMARK:
            yield (finding.message, finding.hint) if finding.hint else (finding.message,)
    yield from ((note,) for note in outcome.result.notes if note.key not in _ROUTINE_NOTES)
    yield from ((warning,) for warning in _about_the_files(outcome, assignment))


def _java_pitfalls(source: SourceFile) -> Iterator[tuple[str, Message]]:
    if found := _JAVA_ACCESS.search(outline(source.text).code):
        line, name = source.text.count("\n", 0, found.start()) + 1, " ".join(found[0].split())
        yield "file_access", message("check.access", path=source.path, line=line, name=name)


def _about_the_files(outcome: Outcome, assignment: KitManifest) -> Iterator[Message]:
    project = outcome.project
    original = assignment.files.get("python/labyrinth.py")
    for file in project.choice.files:
        is_library = file.path.rpartition("/")[2] == "labyrinth.py"
        if is_library and original and digest(file.text.encode()) != original:
            yield message("check.edited_library", path=file.path)
    if project.path.suffix in (".py", ".java") and project.path.is_file():
        beside = set(project.path.parent.glob(f"*{project.path.suffix}")) - {project.path}
        if beside and not outcome.all_passed:
            yield message("check.file_alone", path=project.path.name)
    elif outcome.all_passed and project.path.is_dir() and len(outcome.evidence.sources) > 1:
        paths = ", ".join(file.path.rpartition("/")[2] for file in outcome.evidence.sources)
        yield message("check.several_files", paths=paths)
