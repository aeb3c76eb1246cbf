"""`grade PATH`: grades a class."""

import sys
from pathlib import Path
from typing import Any

import click

from grader.cli.options import config_option, folder_option, sandbox_option
from grader.cli.progress import Progress
from grader.cli.summary import print_summary
from grader.cli.terminal import printable
from grader.course.batch.order import Call, read_order
from grader.course.class_run import grade_class
from grader.errors import InputError
from grader.messages import LANGS, Message
from grader.model.result import Status


def _named_path(context: click.Context, parameter: click.Parameter, text: str) -> Path:
    if not text:  # A shell variable that is not set would otherwise mean the working folder.
        raise InputError("PATH is empty. Name the folder or the download with the hand-ins.")
    return Path(text)


@click.command("run")
@click.argument("path", callback=_named_path)
@folder_option("--out", "Where the reports go.")
@config_option
@folder_option("--mazes", "Grade on the cases in this folder instead.", None)
@sandbox_option
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Default: the number of cores."
)
@click.option("--lang", type=click.Choice(LANGS), help="The reports' language.")
@click.option("--force", is_flag=True, help="Run everything again, changed or not.")
def command(**arguments: Any) -> None:
    """Grades the hand-ins in PATH and writes the reports.

    PATH is a folder with one folder, archive or source file per student, or an LMS download.

    Exit status: 0 if every hand-in got a grade, 1 if some are not graded, 2 for a wrong call, a
    bad file or no usable sandbox, 130 after Ctrl-C.
    """
    order = read_order(Call(**arguments))
    with Progress() as progress:
        class_results = grade_class(order, progress.report, _confirm)
    print_summary(class_results, len(class_results.results) - progress.graded, order.out)
    if any(result.status is Status.NOT_GRADED for result in class_results.results):
        sys.exit(1)


def _confirm(warning: Message) -> None:
    """A script is not asked: nothing is lost, and the summary says where things went."""
    if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        click.echo(printable(warning.text("en")), err=True)
        if not click.confirm("Go on?", err=True):
            raise InputError("nothing was graded, and the reports are as they were.")
