"""changes.md: what has changed since the last run, as Markdown for a CI summary."""

import re
from collections.abc import Iterator, Sequence

from grader.messages import Lang, number, translate
from grader.model.result import MAX_SCORE, Change, ChangeKind, ClassResults, Result, Status
from grader.reports.text import clip
from grader.reports.wording import headline, name_of

MOST_URGENT_FIRST = (
    *(ChangeKind.NOT_GRADED, ChangeKind.REGRESSED, ChangeKind.WITHDRAWN),
    *(ChangeKind.IMPROVED, ChangeKind.NEW),
)
# Together they keep the file far below the 1 MiB that GitHub allows a summary.
MAX_ROWS = 100
_NAME_BYTES = 120
_REASON_BYTES = 400


def render_changes_markdown(class_results: ClassResults) -> bytes:
    context, results = class_results.context, class_results.results
    lang = context.lang
    tally = translate(
        "changes.tally" if context.pass_mark else "changes.count",
        lang,
        count=len(results),
        passed=sum(result.passed is True for result in results),
        failed=sum(result.passed is False for result in results),
        not_graded=sum(result.status is Status.NOT_GRADED for result in results),
    )
    blocks = [f"## {translate('changes.heading', lang)}: {_literal(context.title)}", tally]
    changes = class_results.changes
    if changes is None:
        blocks.append(translate("changes.first_run", lang))
        changes = tuple(
            Change(result.id, ChangeKind.NOT_GRADED, None, None)
            for result in results
            if result.status is Status.NOT_GRADED
        )
    elif not changes:
        blocks.append(translate("changes.none", lang))
    by_id = {result.id: result for result in results}
    if worse := [
        Change(name_of(fall, result), ChangeKind.REGRESSED, fall.published, fall.points)
        for result in results
        for fall in result.falls
    ]:
        blocks.append(f"### {translate('changes.below_published', lang)} ({len(worse)})")
        blocks += [*_section(worse, by_id, lang, "published"), translate("changes.keep", lang)]
    for kind in MOST_URGENT_FIRST:
        if of_kind := [change for change in changes if change.kind is kind]:
            blocks.append(f"### {translate(f'changes.{kind}', lang)} ({len(of_kind)})")
            blocks += _section(of_kind, by_id, lang)
    return ("\n\n".join(blocks) + "\n").encode()


def _section(
    changes: Sequence[Change], results: dict[str, Result], lang: Lang, before: str = "before"
) -> Iterator[str]:
    shown = sorted(changes, key=_size, reverse=True)[:MAX_ROWS]
    headings = ("hand_in", before, "now", "reason")
    rows = [
        [translate(f"changes.{heading}", lang) for heading in headings],
        ["---", "--:", "--:", "---"],
        *(_row(change, results.get(change.id), lang) for change in shown),
    ]
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if len(changes) > len(shown):
        yield translate("changes.more", lang, count=len(changes) - len(shown))


def _size(change: Change) -> float:
    if change.before is None or change.after is None:
        return 0
    return abs(change.after - change.before)


def _row(change: Change, result: Result | None, lang: Lang) -> list[str]:
    who = _literal(change.id)
    if result and result.name and result.name not in change.id:
        who += f" {_literal(result.name)}"
    unit = " %" * change.in_percent
    scores = ("" if s is None else number(s, lang) + unit for s in (change.before, change.after))
    notes = (_causes(result, lang), _reason(result, lang)) if result else ()
    return [who, *scores, ". ".join(filter(None, notes))]


def _causes(result: Result, lang: Lang) -> str:
    causes = result.history[-1].causes if result.history and result.score is not None else ()
    words = ", ".join(translate(f"changes.cause_{cause}", lang) for cause in causes)
    return words and translate("changes.changed", lang, causes=words)


def _reason(result: Result, lang: Lang) -> str:
    if result.terms.override is not None:
        return translate("changes.overridden", lang)
    if result.cause:
        return _literal(result.cause.text(lang), _REASON_BYTES)
    reasons = []
    if result.findings and result.earned != MAX_SCORE:
        reasons.append(headline(result, result.findings[0], lang))
    if result.terms.late_penalty:
        reasons.append(translate("changes.late", lang))
    return "; ".join(reasons)


def _literal(text: str, room: int = _NAME_BYTES) -> str:
    """A code span: elsewhere even escaped text becomes a link, a mention or an emoji."""
    # Renderers disagree on an escaped bar that follows a backslash, so it gets a look-alike.
    text = " ".join(clip(text, room).split()).replace("|", "\N{BROKEN BAR}")
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
