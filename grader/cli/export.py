"""`grade export`: grades and feedback in the forms that an LMS imports."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from grader.cli.options import PATH, folder_option, reports_option
from grader.cli.terminal import printable
from grader.course.publishing.delivery import DEFAULT_FOLDER
from grader.course.publishing.exporting import open_publication
from grader.lms.canvas.export import fill as fill_canvas
from grader.lms.exports.doubts import LOWER, Doubt
from grader.lms.exports.export import Export
from grader.lms.gradescope.export import fill as fill_gradescope
from grader.lms.ilias.export import fill as fill_ilias
from grader.lms.moodle.export import fill as fill_moodle

_FILES_LISTED = 5
_replace_grades = click.option(
    "--replace-grades", is_flag=True, help="Also replace grades that people entered there."
)


def missing(export: Export) -> set[str]:
    """The ids of the hand-ins that did not go out, or not to all of their people."""
    return {*export.left_out, *(each.id for each in export.graded if export.doubts.holds(each))}


def print_export_summary(export: Export) -> None:
    count = len(export.results.submissions)
    lines = [f"Exported {count - len(missing(export))} of {count} hand-ins."]
    lines += _by_doubt(
        export, "Accepted", ((key[0], each) for key, each in export.doubts.accepted.items())
    )
    for line in (*lines, *_zeros(export), *export.remarks):
        click.echo(printable(line))
    for line in (*_problems(export), *_advice(export)):
        click.echo(printable(line), err=True)


def _by_doubt(export: Export, state: str, doubted: Iterable[tuple[str, Doubt]]) -> Iterator[str]:
    ids: dict[Doubt, list[str]] = {}
    for hand_in_id, doubt in doubted:
        ids.setdefault(doubt, []).append(hand_in_id)
    for doubt in sorted(ids, key=lambda each: each.code):
        yield f"{state}: {', '.join(ids[doubt])} [{doubt.code}]: {export.in_english(doubt.text)}"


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
    yield from (f"Notice: {export.in_english(notice)}" for notice in export.results.notices)
    yield from (f"Left out: {key}: {cause}" for key, cause in export.left_out.items())
    state = "Exported despite a doubt" if export.doubts.anyway else "Held back"
    doubts = export.doubts.open.items()
    yield from _by_doubt(
        export, state, ((k, d) for k, own in doubts if k not in export.left_out for d in own)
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


def _shared_options(function: Callable[..., None]) -> Callable[..., None]:
    out = folder_option("--out", "Where to write.  [default: REPORTS/export]", None)
    accept = click.option(
        "--accept",
        multiple=True,
        metavar="ID|CAUSE",
        help="Settle the doubts about this hand-in, or all with this cause. Can be repeated.",
    )
    anyway = click.option(
        "--anyway", is_flag=True, help="This once, also export what is in doubt or out of date."
    )
    return reports_option(out(accept(anyway(function))))


@click.group("export")
def command() -> None:
    """Write grades and feedback for an LMS, from the last run of `grade PATH`.

    Exits 1 if a hand-in was held back by a doubt or left out, such as one that is not graded,
    and 2 if the results are out of date.
    """


@command.command()
@click.argument("worksheet", type=PATH, required=False)
@_replace_grades
@_shared_options
def moodle(worksheet: Path | None, **options: Any) -> None:
    """The rows of the grading WORKSHEET that change, and the feedback zip."""
    _run("moodle", lambda export: fill_moodle(export, worksheet), worksheet, **options)


@command.command()
@_shared_options
def ilias(**options: Any) -> None:
    """The zip for the multi-feedback upload."""
    _run("ilias", fill_ilias, **options)


@command.command()
@click.argument("gradebook", type=PATH, required=False)
@click.option(
    "--assignment", metavar="TITLE", help="Its title in Canvas.  [default: the config's title]"
)
@_replace_grades
@_shared_options
def canvas(gradebook: Path | None, assignment: str | None, **options: Any) -> None:
    """A CSV to import, scaled to the points in GRADEBOOK."""
    _run("canvas", lambda export: fill_canvas(export, gradebook, assignment), gradebook, **options)


@command.command()
@_shared_options
def gradescope(**options: Any) -> None:
    """The results.json of an autograder. `grade package gradescope` builds a whole one."""
    _run("gradescope", fill_gradescope, **options)


def _run(
    lms: str,
    fill: Callable[[Export], None],
    sheet: Path | None = None,
    *,
    reports: Path,
    out: Path | None,
    anyway: bool,
    accept: tuple[str, ...],
    replace_grades: bool = False,
) -> None:
    folder = out or reports / DEFAULT_FOLDER
    with open_publication(reports, anyway=anyway, accept=accept) as publication:
        export = publication.begin(lms, replace_grades=replace_grades)
        fill(export)
        if copy := publication.finish(lms, export, folder, [sheet] if sheet else []):
            export.remarks.append(f"A copy of what went out is in {copy}")
    files = [folder / name for name in export.files]
    for each in files if len(files) <= _FILES_LISTED else [f"{len(files)} files under {folder}"]:
        click.echo(f"Wrote {each}")
    print_export_summary(export)
    if missing(export):
        sys.exit(1)
