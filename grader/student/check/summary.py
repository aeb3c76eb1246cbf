"""What `grade check` prints about an outcome. The part to act on comes first, the tally last."""

from collections import defaultdict

from grader.errors import GraderFailure
from grader.languages.toolchains import host_toolchain
from grader.messages import Lang, number, translate
from grader.model.attempt import Verdict
from grader.model.result import MAX_SCORE, Result
from grader.reports.wording import finding_title, mazes_passed
from grader.student.check.checker import Outcome
from grader.student.check.console import GAP, Block, Layout
from grader.student.check.explanation import explain_with_maze, mistakes, printed
from grader.student.check.manifest import KitManifest
from grader.student.check.pitfalls import pitfalls
from grader.student.check.starters import STARTERS

MAX_NAMES = 6
MAX_WARNINGS = 8
MAX_PRINTED_LINES = 200


def summarise(outcome: Outcome, assignment: KitManifest, lang: Lang) -> list[Block]:
    if outcome.result.cause:
        return not_checked(outcome, lang)
    if outcome.project.is_untouched:
        return [*untouched(outcome, lang), GAP, *_tally(outcome, assignment, lang)]
    attempts = outcome.evidence.attempts
    blocks = printed(attempts[0], MAX_PRINTED_LINES, lang) if len(attempts) == 1 else []
    if found := mistakes(outcome.result.findings):
        blocks += explain_with_maze(found[0], outcome.evidence, outcome.project.hand_in.files, lang)
        if others := dict.fromkeys(finding_title(each.code, lang) for each in found[1:]):
            blocks += [Block(translate("check.also", lang, titles="; ".join(others))), GAP]
    return [*blocks, *warnings(outcome, assignment, lang), *_tally(outcome, assignment, lang)]


def untouched(outcome: Outcome, lang: Lang) -> list[Block]:
    text = translate(f"check.untouched_{outcome.result.language}", lang)
    return [Block(translate("check.untouched", lang), colour="yellow"), Block(text, indent=2)]


def not_checked(outcome: Outcome, lang: Lang) -> list[Block]:
    assert outcome.result.cause
    cause, language = outcome.result.cause.text(lang), outcome.project.language
    advice = "check.refused" if outcome.project.hand_in.refusal else "check.not_your_fault"
    blocks = [Block(translate("check.not_checked", lang), colour="red"), Block(cause, indent=2)]
    if not outcome.project.hand_in.refusal and _lacks_toolchain(language):
        advice = STARTERS[language].HOW_TO_INSTALL or advice
    return [*blocks, GAP, Block(translate(advice, lang), indent=2), GAP]


def _lacks_toolchain(language: str) -> bool:
    try:
        return bool(language) and not host_toolchain(language)
    except GraderFailure:
        return True


def warnings(outcome: Outcome, assignment: KitManifest, lang: Lang) -> list[Block]:
    texts = [" ".join(part.text(lang) for part in parts) for parts in pitfalls(outcome, assignment)]
    if len(texts) > MAX_WARNINGS:
        texts[MAX_WARNINGS:] = [translate("report.more", lang, count=len(texts) - MAX_WARNINGS)]
    heading = Block(translate("check.before_handing_in", lang), colour="yellow")
    return [heading, *(Block(text, Layout.ITEM, indent=2) for text in texts), GAP] if texts else []


def _tally(outcome: Outcome, assignment: KitManifest, lang: Lang) -> list[Block]:
    result = outcome.result
    passed = mazes_passed(result)
    word = "passed" if outcome.all_passed else "failed"
    colour = "green" if outcome.all_passed else "red"
    if len(result.mazes) < len(assignment.mazes):
        maze = result.mazes[0]
        verdict = translate(f"report.verdict_{maze.verdict}", lang)
        text = translate(
            f"check.{word}_one", lang, maze=maze.name, verdict=verdict, walks=maze.walks
        )
        return [Block(text, colour=colour)]
    score = number(result.score or 0, lang)
    text = translate(f"check.{word}", lang, passed=passed, count=len(result.mazes), score=score)
    blocks = [Block(text, colour=colour)]
    if outcome.all_passed and (result.score or 0) < MAX_SCORE:
        blocks.append(Block(translate("check.marks_count", lang), colour="yellow"))
    if outcome.all_passed and assignment.hidden_percent:
        share = number(assignment.hidden_percent, lang)
        blocks.append(Block(translate("check.hidden", lang, percent=share)))
    return blocks if outcome.project.is_untouched else blocks + _failures(result, lang)


def _failures(result: Result, lang: Lang) -> list[Block]:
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
