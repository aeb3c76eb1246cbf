"""`grade PATH`: grades a class."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import click
import msgspec

from grader.cli.progress import Progress
from grader.cli.summary import print_summary
from grader.config.load import load_config, overlooked_config
from grader.course.batch.order import Order
from grader.course.class_run import grade_class
from grader.errors import InputError
from grader.intake.collect import collect_hand_ins
from grader.mazes.suite.load import load_suite
from grader.messages import LANGS, Lang
from grader.model.result import Status

_PATH = click.Path(path_type=Path, readable=False)


def _named_path(context: click.Context, parameter: click.Parameter, text: str) -> Path:
    if not text:  # A shell variable that is not set would otherwise mean the working folder.
        raise InputError("PATH is empty. Name the folder or the download with the hand-ins.")
    return Path(text)


@click.command("run")
@click.argument("path", callback=_named_path)
@click.option("--out", type=_PATH, default="reports", metavar="DIR", help="Default: reports.")
@click.option(
    "--config",
    "config_path",
    type=_PATH,
    metavar="FILE",
    help="Default: ./grade.toml, else the built-in assignment.",
)
@click.option("--mazes", type=_PATH, metavar="DIR", help="Grade on these maze files instead.")
@click.option(
    "--sandbox",
    type=click.Choice(["auto", "landlock", "docker", "none"]),
    default="auto",
    help="Default: auto, which is landlock or else docker. none protects nothing.",
)
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Default: the number of cores."
)
@click.option("--lang", type=click.Choice(LANGS), help="The reports' language.")
@click.option("--force", is_flag=True, help="Run everything again, changed or not.")
def command(
    path: Path,
    out: Path,
    config_path: Path | None,
    mazes: Path | None,
    sandbox: str,
    jobs: int | None,
    lang: Lang | None,
    force: bool,
) -> None:
    """Grades the hand-ins in PATH and writes the reports.

    PATH is a folder with one folder, archive or source file per student, or an LMS download.

    Exit status: 0 if every hand-in got a grade, 1 if some are not graded, 2 for a wrong call, a
    bad file or no usable sandbox.
    """
    config = load_config(config_path)
    if lang:
        config = replace(config, settings=msgspec.structs.replace(config.settings, lang=lang))
    course = config.settings.course
    own_files = [out, config.path, *([mazes] if mazes else [])]
    own_files += [config.resolve(name) for name in (course.roster, course.overrides) if name]
    hand_ins = collect_hand_ins(path, ignore=own_files)
    suite = load_suite(config, mazes)
    if notice := overlooked_config(config, path):
        suite = replace(suite, notices=(notice, *suite.notices))
    private = (path, config.path.parent, *own_files)
    order = Order(config, suite, hand_ins, out, sandbox, jobs or _cores(), force, private)
    with Progress() as progress:
        class_results = grade_class(order, progress.report)
    print_summary(class_results, len(hand_ins) - progress.graded, out)
    if any(result.status is Status.NOT_GRADED for result in class_results.results):
        sys.exit(1)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait on no more processes.
