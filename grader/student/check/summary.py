"""What a self-check prints beside its verdict and findings: failed cases, and warnings."""

from collections.abc import Iterator

from grader.errors import GraderFailure
from grader.languages.at_home import AT_HOME, toolchain_at_home
from grader.languages.registry import language_of
from grader.messages import Lang, Message, message, translate
from grader.model.finding import Severity
from grader.model.result import PASSED, TaskResult, sources_of
from grader.reports.wording import failed_cases, was_run
from grader.student.check.checker import Outcome
from grader.student.check.console import GAP, Block, Layout

MAX_NAMES = 6
MAX_WARNINGS = 8
_ROUTINE_NOTES = ("intake.skipped", "intake.unpacked", "intake.decoded", "intake.duplicate")


def failures(outcome: Outcome) -> list[Block]:
    """By task if there are several, else by verdict."""
    if (tasks := outcome.result.tasks)[1:]:
        return [Block(_tally(task, outcome.context.lang), Layout.ITEM, indent=2) for task in tasks]
    blocks, cases = [], outcome.result.cases if was_run(outcome.result) else ()
    for verdict, names in failed_cases(cases).items():
        word = translate(f"report.verdict_{verdict}", outcome.context.lang)
        listed = ", ".join(names[:MAX_NAMES] + ["..."] * (len(names) > MAX_NAMES))
        blocks.append(Block(f"{word} ({len(names)}): {listed}", Layout.ITEM, indent=2))
    return blocks


def _tally(task: TaskResult, lang: Lang) -> str:
    passed = sum(case.verdict == PASSED for case in task.cases)
    return translate("verdict.of_task", lang, task=task.name, passed=passed, count=len(task.cases))


def not_checked(outcome: Outcome) -> list[Block]:
    assert outcome.result.cause
    project, lang = outcome.project, outcome.context.lang
    advice = "check.refused" if project.hand_in.refusal else "check.not_your_fault"
    for language in () if project.hand_in.refusal else project.languages:
        try:
            toolchain_at_home(language, project.manifest.settings)
        except GraderFailure:
            advice = AT_HOME[language].HOW_TO_INSTALL
    heading = Block(translate("check.not_checked", lang), colour="red")
    cause = Block(outcome.result.cause.text(lang), indent=2)
    return [heading, cause, GAP, Block(translate(advice, lang), indent=2), GAP]


def warnings(outcome: Outcome) -> list[Block]:
    lang, found = outcome.context.lang, () if outcome.project.is_untouched else pitfalls(outcome)
    texts = [" ".join(part.text(lang) for part in parts) for parts in found]
    if len(texts) > MAX_WARNINGS:
        texts[MAX_WARNINGS:] = [translate("report.more", lang, count=len(texts) - MAX_WARNINGS)]
    heading = Block(translate("check.before_handing_in", lang), colour="yellow")
    return [heading, *(Block(text, Layout.ITEM, indent=2) for text in texts), GAP] if texts else []


def pitfalls(outcome: Outcome) -> Iterator[tuple[Message, ...]]:
    """What would go wrong on handing in, or surprise the student. Each is some sentences."""
    project, tasks = outcome.project, outcome.project.manifest.tasks
    told = {finding.code for finding in outcome.result.findings}
    told |= {"missing_module"} if "unused_import" in told else set()
    at_hand = [file.path for file in project.hand_in.files]
    at_hand += [name for task in tasks for name in task.library_modules]
    for source in sources_of(outcome.evidence):
        language = language_of(source.path)
        for code, warning in AT_HOME[language].pitfalls(source, at_hand) if language else ():
            # Where there is a sandbox, the runs have shown whether an access matters.
            if code not in told and (code != "file_access" or outcome.context.sandbox == "none"):
                yield (warning,)
    for finding in outcome.result.findings:
        if finding.severity is Severity.REMARK:
            yield (finding.message, finding.hint) if finding.hint else (finding.message,)
    yield from ((note,) for note in outcome.result.notes if note.key not in _ROUTINE_NOTES)
    yield from ((warning,) for warning in _about_the_files(outcome))


def _about_the_files(outcome: Outcome) -> Iterator[Message]:
    manifest, path = outcome.project.manifest, outcome.project.path
    sources = sources_of(outcome.evidence)
    library = {name for each in manifest.wanted.requests.values() for name in each.library_files}
    for file in outcome.project.hand_in.files:
        name = file.path.rpartition("/")[2]
        was_handed_out = name in library and f"{language_of(name)}/{name}" in manifest.files
        if was_handed_out and not manifest.is_handed_out(file):
            yield message("check.edited_library", path=file.path)
    all_passed = {case.verdict for case in outcome.result.cases} == {PASSED}
    if language_of(path.name) and path.is_file():
        if set(path.parent.glob(f"*{path.suffix}")) - {path} and not all_passed:
            yield message("check.file_alone", path=path.name)
    elif all_passed and path.is_dir() and len(sources) > 1:
        paths = ", ".join(file.path.rpartition("/")[2] for file in sources)
        yield message("check.several_files", paths=paths)
