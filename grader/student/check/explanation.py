"""Puts findings into words for a terminal, with the lines of code that they are about."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from grader.messages import Lang, translate
from grader.model.finding import Finding, Place
from grader.model.hand_in import SourceFile
from grader.model.result import Evidence, Result, sources_of
from grader.reports.wording import finding_title, mistakes, words_for
from grader.student.check.console import GAP, Block, Layout

MAX_DETAIL_LINES = 12
MAX_DIFF_LINES = 40
MAX_LINE = 300


Sketch = Callable[[Result, Any, Lang], list[Block]]


def tell_findings(
    result: Result, evidence: Mapping[str, Evidence], sketches: Mapping[str, Sketch], lang: Lang
) -> list[Block]:
    blocks = []
    for task in dict.fromkeys(each.task for each in mistakes(result)):
        own = replace(result, findings=tuple(f for f in result.findings if f.task == task))
        own = own.with_fixes(fix for fix in result.fixes if fix.task in ("", task))
        if task and result.tasks[1:]:
            blocks += [Block(translate("verdict.task", lang, task=task), colour="yellow"), GAP]
        shown = {task: evidence[task]} if task in evidence else evidence
        sketch = sketches[task](own, evidence[task], lang) if task in evidence else []
        blocks += _of_one_task(own, sources_of(shown), sketch, lang)
    return blocks


def _of_one_task(
    result: Result, sources: Sequence[SourceFile], sketch: list[Block], lang: Lang
) -> list[Block]:
    """The leading mistake as the page tells it, then the others in short."""
    found, fix = mistakes(result), result.suggested_fix
    blocks = explain(found[0], sources, lang) + sketch
    if fix:
        passes = words_for([result], lang)["edit_passes"]
        heading = passes if fix.passes_all else translate("check.edit_helps", lang)
        blocks += [Block(heading), *excerpt(fix.diff, MAX_DIFF_LINES), GAP]
    for other in (each for each in found[1:] if each.places):
        blocks += explain(other, sources, lang)
    if titles := dict.fromkeys(finding_title(f.code, lang) for f in found[1:] if not f.places):
        blocks += [Block(translate("check.also", lang, titles="; ".join(titles))), GAP]
    return blocks


def explain(finding: Finding, sources: Sequence[SourceFile], lang: Lang) -> list[Block]:
    blocks = [
        Block(finding_title(finding.code, lang), colour="red"),
        Block(finding.message.text(lang), indent=2),
        GAP,
        *_where_it_ended(finding, sources),
    ]
    if finding.why:
        blocks += [Block(" ".join(each.text(lang) for each in finding.why), indent=2), GAP]
    blocks += places(finding, sources, lang)
    if finding.hint:
        hint = translate("check.hint", lang, hint=finding.hint.text(lang))
        blocks += [Block(hint, indent=2), GAP]
    return blocks


def places(finding: Finding, sources: Sequence[SourceFile], lang: Lang) -> list[Block]:
    if not finding.places:
        return []
    key = "check.place" if len(finding.places) == 1 else "check.places"
    quoted = (block for place in finding.places for block in _quote(place, sources))
    return [Block(translate(key, lang), indent=2), *quoted, GAP]


def excerpt(text: str, room: int) -> list[Block]:
    """At most `room` lines: the beginning and the end."""
    lines = text.strip("\n").split("\n")
    if len(lines) > room:
        lines[room // 2 : 1 - (room + 1) // 2] = ["[...]"]
    shown = (line if len(line) <= MAX_LINE else f"{line[:MAX_LINE]}..." for line in lines)
    return [Block("\n".join(shown), Layout.VERBATIM, indent=4)]


def _where_it_ended(finding: Finding, sources: Sequence[SourceFile]) -> list[Block]:
    """The line and text of a crash or compile error. A compiler's text quotes the line itself."""
    blocks = []
    if (at := finding.location) and not finding.detail.startswith(f"{at.path}:"):
        place = Place(at.path, at.line, at.line)
        blocks += _quote(place, sources) if place not in finding.places else []
    if finding.detail:
        first_error = finding.detail.partition("\n\n")[0]
        blocks += excerpt(first_error, MAX_DETAIL_LINES)
    return [*blocks, GAP] if blocks else []


def _quote(place: Place, sources: Sequence[SourceFile]) -> list[Block]:
    """Under `file:line`, which IDEs make a link."""
    text = next((file.text for file in sources if file.path == place.path), "")
    lines = textwrap.dedent("\n".join(text.split("\n")[place.line - 1 : place.last_line]))
    link = Block(f"{place.path}:{place.line}:", Layout.WHOLE, indent=4)
    return [link, *(replace(each, indent=8) for each in excerpt(lines, MAX_DETAIL_LINES))]
