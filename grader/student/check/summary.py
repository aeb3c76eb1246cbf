"""What a self-check prints around its findings: the verdict, and warnings."""

from collections import defaultdict

from grader.errors import GraderFailure
from grader.languages.toolchains import host_toolchain
from grader.messages import Lang, translate
from grader.model.attempt import Verdict
from grader.model.result import Result
from grader.student.check.checker import Outcome
from grader.student.check.console import GAP, Block, Layout
from grader.student.check.manifest import KitManifest
from grader.student.check.pitfalls import pitfalls
from grader.student.check.project import Project
from grader.student.check.starters import STARTERS, offered
from grader.student.check.verdict import CheckVerdict

MAX_NAMES = 6
MAX_WARNINGS = 8


def tally(verdict: CheckVerdict) -> list[Block]:
    colour = "green" if verdict.is_done else "red" if verdict.passed is False else "yellow"
    return [Block(verdict.sentence, colour=colour), *map(Block, verdict.notes)]


def failures(result: Result, lang: Lang) -> list[Block]:
    names = defaultdict(list)
    for maze in result.mazes:
        names[maze.verdict].append(maze.name)
    if set(names) == {Verdict.NOT_RUN}:
        return []
    names.pop(Verdict.PASSED, None)
    return [
        Block(
            f"{translate(f'report.verdict_{verdict}', lang)} ({len(failed)}): "
            + ", ".join(failed[:MAX_NAMES] + ["..."] * (len(failed) > MAX_NAMES)),
            Layout.ITEM,
            indent=2,
        )
        for verdict, failed in names.items()
    ]


def untouched(project: Project, assignment: KitManifest, lang: Lang) -> list[Block]:
    text = translate(f"check.untouched_{project.language}", lang)
    if others := [name for name in offered(assignment.settings) if name != project.language]:
        text += " " + translate("check.other_folders", lang, folders=", ".join(others))
    return [Block(translate("check.untouched", lang), colour="yellow"), Block(text, indent=2), GAP]


def not_checked(outcome: Outcome, lang: Lang) -> list[Block]:
    assert outcome.result.cause
    cause, language = outcome.result.cause.text(lang), outcome.project.language
    advice = "check.refused" if outcome.project.hand_in.refusal else "check.not_your_fault"
    blocks = [Block(translate("check.not_checked", lang), colour="red"), Block(cause, indent=2)]
    if not outcome.project.hand_in.refusal and _lacks_toolchain(language):
        advice = STARTERS[language].HOW_TO_INSTALL or advice
    return [*blocks, GAP, Block(translate(advice, lang), indent=2), GAP]


def warnings(outcome: Outcome, assignment: KitManifest, lang: Lang) -> list[Block]:
    texts = [" ".join(part.text(lang) for part in parts) for parts in pitfalls(outcome, assignment)]
    if len(texts) > MAX_WARNINGS:
        texts[MAX_WARNINGS:] = [translate("report.more", lang, count=len(texts) - MAX_WARNINGS)]
    heading = Block(translate("check.before_handing_in", lang), colour="yellow")
    return [heading, *(Block(text, Layout.ITEM, indent=2) for text in texts), GAP] if texts else []


def _lacks_toolchain(language: str) -> bool:
    try:
        return bool(language) and not host_toolchain(language)
    except GraderFailure:
        return True
