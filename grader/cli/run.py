"""`grade PATH`: grades a class."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from grader.cli.options import config_option, folder_option, sandbox_option
from grader.cli.summary import print_summary
from grader.cli.terminal import printable, score_text
from grader.course.batch.order import Call, read_order
from grader.course.batch.worker import Done
from grader.course.class_run import grade_class
from grader.errors import InputError
from grader.messages import LANGS, Message
from grader.model.result import Status


class Progress(ExitStack):
    """Counts the hand-ins that are graded, which an unchanged one is not."""

    def __init__(self) -> None:
        super().__init__()
        self.graded = 0
        self._bar = None
        if sys.stderr.isatty():
            from rich import progress as rich
            from rich.console import Console

            columns = "Grading", rich.BarColumn(), rich.MofNCompleteColumn()
            # Without a thread that refreshes, workers can be forked safely at any time.
            bar = rich.Progress(
                *columns,
                rich.TimeRemainingColumn(),
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
            )
            self._bar, self._task = bar, bar.add_task("")

    def report(self, done: Done, total: int) -> None:
        self.graded += 1
        if self._bar:
            self._bar.update(self._task, completed=self.graded, total=total, refresh=True)
            if self.graded == 1:  # Not earlier: it would cover a question.
                self.enter_context(self._bar)
            return
        runs = f"{done.runs} new run{'' if done.runs == 1 else 's'}"
        line = f"[{self.graded}/{total}] {printable(done.latest.id)}"
        outcome = f": {score_text(done.earned)} ({runs})" if done.has_tasks else ""
        print(line + outcome, file=sys.stderr, flush=True)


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
