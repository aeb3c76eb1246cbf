"""What `grade PATH` prints at the end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from grader.cli.terminal import printable, score_text, table
from grader.model.result import Change, ChangeKind, ClassResults, Result, Status
from grader.reports.wording import finding_title, mazes_passed, needs_a_look

_MAX_ROWS = 60
_MAX_NAMES = 12


def print_summary(class_results: ClassResults, unchanged: int, out: Path) -> None:
    results, context = class_results.results, class_results.context
    rows = [("Hand-in", "Language", "Score", "Mazes", "Leading finding")]
    rows += map(_row, results[:_MAX_ROWS])
    lines = [table(rows, right=(2, 3))]
    if len(results) > _MAX_ROWS:
        lines.append(f"... and {len(results) - _MAX_ROWS} more in the index.")
    lines += ["", _tally(class_results, unchanged)]
    lines += map(printable, _causes(results))
    if to_look_at := [result.id for result in results if needs_a_look(result, "en")]:
        lines.append(printable(f"Needs a look: {_some(to_look_at)}"))
    if class_results.absentees:
        names = [absentee.name for absentee in class_results.absentees]
        lines.append(printable(f"Handed in nothing: {_some(names)}"))
    if class_results.changes is not None:
        lines += map(printable, _changes(class_results.changes))
    lines += [printable(f"Notice: {notice}") for notice in class_results.notices]
    toolchains = "".join(f", {version}" for version in context.toolchains.values())
    lines += [f"Sandbox: {context.sandbox}{toolchains}", f"Report: {out / 'index.html'}"]
    click.echo("\n".join(lines))


def _row(result: Result) -> tuple[str, str, str, str, str]:
    return (
        result.id,
        result.language or "-",
        score_text(result.score),
        f"{mazes_passed(result)}/{len(result.mazes)}" if result.mazes else "-",
        finding_title(result.findings[0].code, "en") if result.findings else "",
    )


def _tally(class_results: ClassResults, unchanged: int) -> str:
    results = class_results.results
    outcomes = Counter(result.passed for result in results)
    return (
        f"{len(results)} hand-in{'' if len(results) == 1 else 's'}"
        f"{f' ({unchanged} unchanged)' if unchanged else ''}: {outcomes[True]} passed, "
        f"{outcomes[False]} below the pass mark of {class_results.context.pass_mark:g}, "
        f"{outcomes[None]} not graded."
    )


def _causes(results: Sequence[Result]) -> Iterator[str]:
    by_cause: dict[str, list[str]] = {}
    for result in results:
        if result.status is Status.NOT_GRADED and result.cause:
            by_cause.setdefault(result.cause.text("en"), []).append(result.id)
    for cause, ids in list(by_cause.items())[:_MAX_NAMES]:
        yield f"Not graded: {_some(ids)}. {' '.join(cause.split())}"


def _changes(changes: Sequence[Change]) -> Iterator[str]:
    yield "Since the last run:" if changes else "Since the last run: no change."
    for kind in ChangeKind:
        if described := [_described(change) for change in changes if change.kind is kind]:
            yield f"  {kind.replace('_', ' ')}: {_some(described)}"


def _described(change: Change) -> str:
    if change.kind not in (ChangeKind.IMPROVED, ChangeKind.REGRESSED):
        return change.id
    return f"{change.id} ({change.before:g} -> {change.after:g})"


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MAX_NAMES} more" if len(names) > _MAX_NAMES else ""
    return ", ".join(names[:_MAX_NAMES]) + more
