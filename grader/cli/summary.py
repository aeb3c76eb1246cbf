"""What `grade PATH` prints at the end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from grader.cli.terminal import points_text, printable, score_text, table
from grader.messages import translate
from grader.model.result import (
    MAX_SCORE,
    Change,
    ChangeKind,
    ClassResults,
    ReportContext,
    Result,
    Status,
    points_to_pass,
)
from grader.reports.task_summary import rate_cases, rate_tasks
from grader.reports.wording import cases_passed, headline, looks, name_of, words_for

_MAX_ROWS = 60
_MAX_NAMES = 12


def print_summary(class_results: ClassResults, unchanged: int, out: Path) -> None:
    results, context = class_results.results, class_results.context
    lines = [_table(results, context)]
    if len(results) > _MAX_ROWS:
        lines.append(f"... and {len(results) - _MAX_ROWS} more in the index.")
    if context.task_names:
        lines += ["", _task_table(results)]
    lines += ["", _tally(class_results, unchanged)]
    lines += map(printable, (*_causes(results), *_looks(results), *_below_published(results)))
    if class_results.absentees:
        names = [absentee.name for absentee in class_results.absentees]
        lines.append(printable(f"Handed in nothing: {_some(names)}"))
    if class_results.changes is not None:
        lines += map(printable, _changes(class_results.changes))
    notices = (class_results.in_english.get(each, each) for each in class_results.notices)
    lines += [printable(f"Notice: {notice}") for notice in notices]
    if not context.is_marked_by_people:
        lines.append(", ".join([f"Sandbox: {context.sandbox}", *context.toolchains.values()]))
    lines.append(f"Report: {out / 'index.html'}")
    click.echo("\n".join(lines))


def _table(results: Sequence[Result], context: ReportContext) -> str:
    cases = words_for(results, "en")["cases"]
    rows = [("Hand-in", "Language", "Score", "Points", cases, "Leading finding")]
    rows += map(_row, results[:_MAX_ROWS])
    if context.is_marked_by_people:
        return table([(row[0], row[3]) for row in rows], right=(1,))
    if context.max_points != MAX_SCORE or any(each.points != each.score for each in results):
        return table(rows, right=(2, 3, 4))
    return table([(*row[:3], *row[4:]) for row in rows], right=(2, 3))


def _task_table(results: Sequence[Result]) -> str:
    failing = {rate.task: rate for rate in reversed(rate_cases(results)) if rate.passed < rate.runs}
    rows = [("Task", "Mean", "Full points", "Failed most often")]
    for task in rate_tasks(results):
        worst = failing.get(task.name)
        mean = f"{round(task.mean, 2):g}/{task.worth:g}"
        failed = f"{worst.name} ({worst.runs - worst.passed})" if worst else ""
        rows.append((task.name, mean, f"{task.full}/{task.graded}", failed))
    return table(rows, right=(1, 2))


def _row(result: Result) -> tuple[str, str, str, str, str, str]:
    return (
        result.id,
        result.language or "-",
        score_text(result.score),
        f"{points_text(result.points)}/{result.max_points:g}",
        f"{cases_passed(result)}/{len(result.cases)}" if result.cases else "-",
        headline(result, result.findings[0], "en") if result.findings else "",
    )


def _tally(class_results: ClassResults, unchanged: int) -> str:
    results = class_results.results
    outcomes = Counter(result.passed for result in results)
    unmarked = sum(result.score is not None and result.points is None for result in results)
    graded = f"{sum(result.points is not None for result in results)} graded"
    if pass_mark := class_results.context.pass_mark:
        needed = points_to_pass(pass_mark, class_results.context.max_points)
        graded = f"{outcomes[True]} passed, {outcomes[False]} below the pass mark of {needed:g}"
    return (
        f"{len(results)} hand-in{'' if len(results) == 1 else 's'}"
        f"{f' ({unchanged} unchanged)' if unchanged else ''}: {graded}, "
        f"{sum(result.score is None for result in results)} not graded."
        f"{f' Still to be marked: {unmarked}.' if unmarked else ''}"
    )


def _causes(results: Sequence[Result]) -> Iterator[str]:
    by_cause: dict[str, list[str]] = {}
    for result in results:
        if result.status is Status.NOT_GRADED and result.cause:
            by_cause.setdefault(result.cause.text("en"), []).append(result.id)
    for cause, ids in list(by_cause.items())[:_MAX_NAMES]:
        yield f"Not graded: {_some(ids)}. {' '.join(cause.split())}"


def _looks(results: Sequence[Result]) -> Iterator[str]:
    """The commonest cause first. Why a hand-in is not graded has been said already."""
    by_cause: dict[str, dict[str, None]] = {}
    for result in results:
        for look in looks(replace(result, cause=None) if result.score is None else result, "en"):
            by_cause.setdefault(look.cause, {})[result.id] = None
    if by_cause:
        yield "Needs a look:"
    for cause, ids in sorted(by_cause.items(), key=lambda item: -len(item[1])):
        yield f"  {cause} ({len(ids)}): {_some(list(ids))}"


def _below_published(results: Sequence[Result]) -> Iterator[str]:
    worse = [
        f"{name_of(fall, result)} ({fall.published:g} -> {fall.points:g})"
        for result in results
        for fall in result.falls
    ]
    if worse:
        yield f"{translate('changes.below_published', 'en')}: {_some(worse)}"
        yield f"  {translate('changes.keep', 'en')}"


def _changes(changes: Sequence[Change]) -> Iterator[str]:
    yield "Since the last run:" if changes else "Since the last run: no change."
    for kind in ChangeKind:
        if described := [_described(change) for change in changes if change.kind is kind]:
            yield f"  {kind.replace('_', ' ')}: {_some(described)}"


def _described(change: Change) -> str:
    if change.kind not in (ChangeKind.IMPROVED, ChangeKind.REGRESSED):
        return change.id
    return f"{change.id} ({change.before:g} -> {change.after:g}{' %' * change.in_percent})"


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MAX_NAMES} more" if len(names) > _MAX_NAMES else ""
    return ", ".join(names[:_MAX_NAMES]) + more
