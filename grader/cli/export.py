"""`grade export`: grades and feedback in the forms that an LMS imports."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from grader.cli.options import PATH, folder_option, reports_option
from grader.cli.terminal import printable
from grader.course.publishing.exporting import open_publication
from grader.errors import InputError
from grader.files import write_atomically
from grader.lms.exports.export import Export
from grader.model.results_file import FILE_NAME

_FILES_LISTED = 5
_replace_grades = click.option(
    "--replace-grades", is_flag=True, help="Also replace grades that people entered there."
)


def _shared_options(function: Callable[..., None]) -> Callable[..., None]:
    out = folder_option("--out", "Where to write.  [default: REPORTS/export]", None)
    anyway = click.option("--anyway", is_flag=True, help="Export results that are out of date.")
    return reports_option(out(anyway(function)))


@click.group("export")
def command() -> None:
    """Write grades and feedback for an LMS, from the last run of `grade PATH`.

    Exits 1 if a hand-in was left out, such as one that is not graded, and 2 if the results are
    out of date.
    """


@command.command()
@click.argument("worksheet", type=PATH, required=False)
@_replace_grades
@_shared_options
def moodle(worksheet: Path | None, **options: Any) -> None:
    """The rows of the grading WORKSHEET that change, and the feedback zip."""
    _run("moodle", worksheet, **options)


@command.command()
@_shared_options
def ilias(**options: Any) -> None:
    """The zip for the multi-feedback upload."""
    _run("ilias", **options)


@command.command()
@click.argument("gradebook", type=PATH, required=False)
@click.option(
    "--assignment", metavar="TITLE", help="Its title in Canvas.  [default: the config's title]"
)
@_replace_grades
@_shared_options
def canvas(gradebook: Path | None, assignment: str | None, **options: Any) -> None:
    """A CSV to import, scaled to the points in GRADEBOOK."""
    _run("canvas", gradebook, assignment, **options)


@command.command()
@_shared_options
def gradescope(**options: Any) -> None:
    """The results.json of an autograder. `grade package gradescope` builds a whole one."""
    _run("gradescope", **options)


def _run(
    lms: str,
    *arguments: object,
    reports: Path,
    out: Path | None,
    anyway: bool,
    replace_grades: bool = False,
) -> None:
    with open_publication(reports, anyway=anyway) as publication:
        export = publication.begin(lms, replace_grades=replace_grades)
        import_module(f"grader.lms.{lms}.export").fill(export, *arguments)
        sheets = [each for each in arguments if isinstance(each, Path)]
        _write(export, out or reports / "export", [reports / FILE_NAME, *sheets])
        if record := publication.record(lms, export):
            export.remarks.append(f"A copy of what went out is in {record}")
    _report(export)
    if export.left_out:
        sys.exit(1)


def _write(export: Export, out: Path, sources: list[Path]) -> None:
    files = {out / name: content for name, content in export.files.items()}
    for path in files:
        if path.exists() and any(map(path.samefile, sources)):
            raise InputError(f"{path}: the export reads this file. Choose another --out.")
    for path, content in files.items():
        write_atomically(path, content)
    for written in files if len(files) <= _FILES_LISTED else [f"{len(files)} files under {out}"]:
        click.echo(f"Wrote {written}")


def _report(export: Export) -> None:
    submissions = export.results.submissions
    click.echo(
        f"Exported {len(submissions) - len(export.left_out)} of {len(submissions)} hand-ins."
    )
    for remark in export.remarks:
        click.echo(printable(remark))
    for notice in export.results.notices:
        _warn(f"Notice: {notice}")
    for each in submissions:
        if each.id in export.left_out:
            _warn(f"Left out: {each.id}: {export.left_out[each.id]}")
        elif each.needs_a_look:
            _warn(f"Exported, but needs a look: {each.id}: {' '.join(each.needs_a_look)}")
    for warning in export.warnings:
        _warn(f"Warning: {warning}")


def _warn(text: str) -> None:
    click.echo(printable(text), err=True)
