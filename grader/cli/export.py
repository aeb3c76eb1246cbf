"""`grade export`: grades and feedback in the forms that an LMS imports."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import click

from grader.cli.terminal import printable
from grader.course.freshness import edited_since
from grader.errors import InputError
from grader.files import write_atomically
from grader.lms.exports.export import Export
from grader.model.results_file import FILE_NAME

_PATH = click.Path(path_type=Path)
_FILES_LISTED = 5


def _folders(function: Callable[..., None]) -> Callable[..., None]:
    reports = click.option(
        "--reports",
        type=_PATH,
        default="reports",
        metavar="DIR",
        show_default=True,
        help="The output folder of `grade PATH`.",
    )
    out = click.option(
        "--out", type=_PATH, metavar="DIR", help="Where to write.  [default: REPORTS/export]"
    )
    return reports(out(function))


@click.group("export")
def command() -> None:
    """Write grades and feedback for an LMS, from the last run of `grade PATH`.

    Exits 1 if a hand-in was left out, such as one that is not graded.
    """


@command.command()
@click.argument("worksheet", type=_PATH, required=False)
@_folders
def moodle(worksheet: Path | None, reports: Path, out: Path | None) -> None:
    """The grading WORKSHEET filled in, and the feedback zip."""
    _run("moodle", reports, out, worksheet)


@command.command()
@_folders
def ilias(reports: Path, out: Path | None) -> None:
    """The zip for the multi-feedback upload."""
    _run("ilias", reports, out)


@command.command()
@click.argument("gradebook", type=_PATH, required=False)
@click.option(
    "--assignment", metavar="TITLE", help="Its title in Canvas.  [default: the config's title]"
)
@_folders
def canvas(gradebook: Path | None, assignment: str | None, reports: Path, out: Path | None) -> None:
    """A CSV to import, scaled to the points in GRADEBOOK."""
    _run("canvas", reports, out, gradebook, assignment)


@command.command()
@_folders
def gradescope(reports: Path, out: Path | None) -> None:
    """The results.json of an autograder."""
    _run("gradescope", reports, out)


def _run(lms: str, reports: Path, out: Path | None, *arguments: object) -> None:
    export, results = Export(reports), reports / FILE_NAME
    import_module(f"grader.lms.{lms}.export").fill(export, *arguments)
    sheets = [each for each in arguments if isinstance(each, Path)]
    _write(export, out or reports / "export", [results, *sheets])
    _report(export)
    for path in edited_since(results):
        _warn(f"Warning: {path} is newer than these results. Grade again before you upload.")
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
    count = len(export.results.submissions)
    click.echo(f"Exported {count - len(export.left_out)} of {count} hand-ins.")
    for remark in export.remarks:
        click.echo(printable(remark))
    for notice in export.results.notices:
        _warn(f"Notice: {notice}")
    for grade in export.results.submissions:
        if grade.id in export.left_out:
            _warn(f"Left out: {grade.id}: {export.left_out[grade.id]}")
        elif grade.needs_a_look:
            _warn(f"Exported, but needs a look: {grade.id}: {' '.join(grade.needs_a_look)}")


def _warn(text: str) -> None:
    click.echo(printable(text), err=True)
