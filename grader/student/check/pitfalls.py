"""What would go wrong on handing in, or surprise the student, though the check itself passes."""

from collections.abc import Iterator

from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.model.attempt import Verdict
from grader.languages.registry import language_named, language_of
from grader.messages import Message, message
from grader.model.finding import Severity
from grader.student.check.checker import Outcome
from grader.student.check.manifest import digest

_ROUTINE_NOTES = ("intake.skipped", "intake.unpacked", "intake.decoded", "intake.duplicate")


def pitfalls(outcome: Outcome) -> Iterator[tuple[Message, ...]]:
    """The warnings, each as one or more sentences."""
    project = outcome.project
    told = {finding.code for finding in outcome.result.findings}
    told |= {"missing_module"} if "unused_import" in told else set()
    for source in outcome.evidence.sources if project.language else ():
        found = MAZE_LANGUAGES[project.language].pitfalls(source, project.hand_in.files)
        for code, warning in found:
            # Where there is a sandbox, the runs have shown whether an access matters.
            if code not in told and (code != "file_access" or outcome.context.sandbox == "none"):
                yield (warning,)
    for finding in outcome.result.findings:
        if finding.severity is Severity.REMARK:
            yield (finding.message, finding.hint) if finding.hint else (finding.message,)
    yield from ((note,) for note in outcome.result.notes if note.key not in _ROUTINE_NOTES)
    yield from ((warning,) for warning in _about_the_files(outcome))


def _about_the_files(outcome: Outcome) -> Iterator[Message]:
    project = outcome.project
    all_passed = {maze.verdict for maze in outcome.result.cases} == {Verdict.PASSED}
    for file in project.choice.files:
        name = file.path.rpartition("/")[2]
        original = project.manifest.files.get(f"{project.language}/{name}")
        is_library = name in language_named(project.language).library_files
        if is_library and original and digest(file.text.encode()) != original:
            yield message("check.edited_library", path=file.path)
    if language_of(project.path.name) and project.path.is_file():
        beside = set(project.path.parent.glob(f"*{project.path.suffix}")) - {project.path}
        if beside and not all_passed:
            yield message("check.file_alone", path=project.path.name)
    elif all_passed and project.path.is_dir() and len(outcome.evidence.sources) > 1:
        paths = ", ".join(file.path.rpartition("/")[2] for file in outcome.evidence.sources)
        yield message("check.several_files", paths=paths)
