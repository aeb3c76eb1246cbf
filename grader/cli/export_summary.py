"""What `grade export` prints: what went out, what did not, and how to settle that."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal

import click

from grader.cli.terminal import printable
from grader.lms.exports.doubts import LOWER, Doubt
from grader.lms.exports.export import Export


def missing(export: Export) -> set[str]:
    """The ids of the hand-ins that did not go out, or not to all of their people."""
    return {*export.left_out, *(each.id for each in export.graded if export.doubts.holds(each))}


def print_export_summary(export: Export) -> None:
    count = len(export.results.submissions)
    lines = [f"Exported {count - len(missing(export))} of {count} hand-ins."]
    lines += _by_doubt("Accepted", ((key[0], each) for key, each in export.doubts.accepted.items()))
    for line in (*lines, *_zeros(export), *export.remarks):
        click.echo(printable(line))
    for line in (*_problems(export), *_advice(export)):
        click.echo(printable(line), err=True)


def _by_doubt(state: str, doubted: Iterable[tuple[str, Doubt]]) -> Iterator[str]:
    ids: dict[Doubt, list[str]] = {}
    for hand_in_id, doubt in doubted:
        ids.setdefault(doubt, []).append(hand_in_id)
    for doubt in sorted(ids, key=lambda each: each.code):
        yield f"{state}: {', '.join(ids[doubt])} [{doubt.code}]: {doubt.text}"


def _zeros(export: Export) -> Iterator[str]:
    zeros = [
        each.id + f" (for number {recipient})" * bool(each.points)
        for each, recipient, grade, _ in export.sent
        if grade and not Decimal(grade)
    ]
    if zeros:
        names = ", ".join(dict.fromkeys(zeros))
        yield f"The grade is 0, which an import may skip, so check that it arrives: {names}"


def _problems(export: Export) -> Iterator[str]:
    yield from (f"Notice: {notice}" for notice in export.results.notices)
    yield from (f"Left out: {key}: {cause}" for key, cause in export.left_out.items())
    state = "Exported despite a doubt" if export.doubts.anyway else "Held back"
    doubts = export.doubts.open.items()
    yield from _by_doubt(
        state, ((k, d) for k, own in doubts if k not in export.left_out for d in own)
    )
    yield from (f"Warning: {warning}" for warning in export.warnings)
    for name in sorted(export.doubts.unused):
        yield f"Warning: --accept {name} names no hand-in in doubt, and no cause."


def _advice(export: Export) -> Iterator[str]:
    held = [s for s in export.graded if export.doubts.holds(s) and s.id not in export.left_out]
    codes = Counter(code for s in held for code in {d.code for d in export.doubts.open[s.id]})
    if not held:
        return
    if any(each.needs_a_look for each in held):
        yield "Settle what needs a look in `grade review`, then export again."
    if LOWER in codes:
        yield "To keep published points, choose Keep in `grade review`, or set `at_least`."
    causes = ", ".join(f"{code} ({count})" for code, count in sorted(codes.items()))
    yield f"If a grade is right as it is, add --accept with its hand-in's id or a cause: {causes}."
