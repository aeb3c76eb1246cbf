"""What a self-check prints of its outcome: the verdict, what to mend, and warnings."""

from grader.errors import GraderFailure
from grader.exercises.maze.kit.starters import STARTERS, offered
from grader.languages.toolchains import host_toolchain
from grader.messages import translate
from grader.reports.wording import failed_cases as failed_mazes
from grader.reports.wording import finding_title, was_run
from grader.student.check.checker import Outcome
from grader.student.check.console import GAP, Block, Layout
from grader.student.check.explanation import excerpt, places, tell_findings
from grader.student.check.pitfalls import pitfalls
from grader.student.check.project import Project
from grader.student.check.verdict import CheckVerdict

MAX_NAMES = 6
MAX_WARNINGS = 8
MAX_PRINTED_LINES = 200


def tally(verdict: CheckVerdict) -> list[Block]:
    colour = "green" if verdict.is_done else "red" if verdict.passed is False else "yellow"
    return [Block(verdict.sentence, colour=colour), *map(Block, verdict.notes)]


def failures(outcome: Outcome) -> list[Block]:
    blocks, mazes = [], outcome.result.cases if was_run(outcome.result) else ()
    for verdict, names in failed_mazes(mazes).items():
        word = translate(f"report.verdict_{verdict}", outcome.context.lang)
        listed = ", ".join(names[:MAX_NAMES] + ["..."] * (len(names) > MAX_NAMES))
        blocks.append(Block(f"{word} ({len(names)}): {listed}", Layout.ITEM, indent=2))
    return blocks


def account(outcome: Outcome, *, with_prints: bool = False) -> list[Block]:
    """What the student should do next, and why."""
    evidence, lang = outcome.evidence, outcome.context.lang
    if outcome.project.is_untouched:
        return _untouched(outcome)
    blocks = tell_findings(outcome.result, evidence, lang)
    for attempt in (each for each in evidence.attempts if with_prints and each.run.output.strip()):
        heading = translate("check.printed", lang, maze=attempt.maze.name)
        blocks += [Block(heading), *excerpt(attempt.run.output, MAX_PRINTED_LINES), GAP]
    if cause := outcome.cause_elsewhere:
        pointer = translate("check.cause", lang, title=finding_title(cause.code, lang))
        blocks += [Block(pointer), GAP, *places(cause, evidence.sources, lang)]
    return blocks


def not_checked(outcome: Outcome) -> list[Block]:
    assert outcome.result.cause
    project, lang = outcome.project, outcome.context.lang
    advice = "check.refused" if project.hand_in.refusal else "check.not_your_fault"
    if not project.hand_in.refusal and _lacks_toolchain(project):
        advice = STARTERS[project.language].HOW_TO_INSTALL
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


def _untouched(outcome: Outcome) -> list[Block]:
    project, lang = outcome.project, outcome.context.lang
    text = translate(f"check.untouched_{project.language}", lang)
    if others := [name for name in offered(project.manifest.settings) if name != project.language]:
        text += " " + translate("check.other_folders", lang, folders=", ".join(others))
    return [Block(translate("check.untouched", lang), colour="yellow"), Block(text, indent=2), GAP]


def _lacks_toolchain(project: Project) -> bool:
    try:
        if language := project.language:
            host_toolchain(language, STARTERS[language].choose_toolchain(project.manifest.settings))
    except GraderFailure:
        return True
    return False
