"""Puts a finding into words for a terminal, with the line of code and the maze that show it."""

from collections.abc import Sequence
from dataclasses import replace

from grader.diagnosis.clue import PROBE_NAME
from grader.messages import Lang, translate
from grader.model.attempt import Attempt
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.result import Evidence
from grader.reports.wording import finding_title
from grader.student.check.console import GAP, Block, Layout
from grader.student.check.sketches import sketch

MAX_DETAIL_LINES = 12
MAX_LINE = 300


def mistakes(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity is Severity.MISTAKE]


def explain(finding: Finding, sources: Sequence[SourceFile], lang: Lang) -> list[Block]:
    blocks = [
        Block(finding_title(finding.code, lang), colour="red"),
        Block(finding.message.text(lang), indent=2),
        GAP,
        *quote(finding, sources),
    ]
    if finding.hint:
        blocks += [
            Block(translate("check.hint", lang, hint=finding.hint.text(lang)), indent=2),
            GAP,
        ]
    return blocks


def quote(finding: Finding, sources: Sequence[SourceFile]) -> list[Block]:
    """The place as `file:line`, which IDEs make a link. A compiler's message has its own."""
    blocks = []
    place = finding.location
    if place and not finding.detail.startswith(f"{place.path}:"):
        text = next((file.text for file in sources if file.path == place.path), "")
        line = "".join(text.split("\n")[place.line - 1 : place.line]).strip()
        blocks += excerpt(f"{place.path}:{place.line}:\n    {line}", 2)
    if finding.detail:
        first_error = finding.detail.partition("\n\n")[0]
        blocks += excerpt(first_error, MAX_DETAIL_LINES)
    return [*blocks, GAP] if blocks else []


def excerpt(text: str, room: int) -> list[Block]:
    """At most `room` lines: the beginning and the end."""
    lines = text.strip("\n").split("\n")
    if len(lines) > room:
        lines[room // 2 : 1 - (room + 1) // 2] = ["[...]"]
    shown = (line if len(line) <= MAX_LINE else f"{line[:MAX_LINE]}..." for line in lines)
    return [Block("\n".join(shown), Layout.VERBATIM, indent=4)]


def explain_with_maze(
    finding: Finding, evidence: Evidence, sources: Sequence[SourceFile], lang: Lang
) -> list[Block]:
    """The leading finding, told and drawn on the smallest maze known to show it."""
    attempt = next((each for each in evidence.attempts if each.maze.name == finding.maze), None)
    if (example := evidence.counter_example) and example.message:
        attempt = example.attempt
        finding = replace(finding, message=example.message, step=example.step)
    drawn = sketch(attempt, finding.step, lang) if attempt else []
    if drawn and attempt and attempt.maze.name == PROBE_NAME:
        drawn = [Block(translate("check.counter_example", lang)), *drawn]
    return explain(finding, sources, lang) + drawn


def printed(attempt: Attempt, room: int, lang: Lang) -> list[Block]:
    if not attempt.run.output.strip():
        return []
    heading = translate("check.printed", lang, maze=attempt.maze.name)
    return [Block(heading), *excerpt(attempt.run.output, room), GAP]
