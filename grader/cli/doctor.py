"""`grade doctor`: tries the sandboxes, or the course's cases."""

import sys
from pathlib import Path

import click

from grader.cli.options import config_option, folder_option, sandbox_option
from grader.config.load import load_config
from grader.course.versions import with_stored_version
from grader.exercises.registry import KINDS


@click.command("doctor")
@sandbox_option
@click.option("--suite", is_flag=True, help="Try only the course's mazes and tests.")
@config_option
@folder_option("--mazes", "With --suite: try the cases in this folder.", None)
def command(sandbox: str, suite: bool, config: Path | None, mazes: Path | None) -> None:
    """Starts each language in each sandbox, tries the limits, and says what to mend.

    Then it tries the course's own tests, if it has any, on the starter and on wrong programs.

    Exit status: 0 if the sandbox that `grade` would use holds every language, else 1. With
    --suite: 0 if every known mistake loses points and no correct program does, else 1. Both
    give 1 if a program that does no work passes all tests of a task.
    """
    if mazes and not suite:
        raise click.UsageError("--mazes goes with --suite.")
    course = with_stored_version(load_config(config))
    kinds = dict.fromkeys(table.kind for table in course.settings.task_tables)
    if suite and sandbox != "auto" and kinds.keys() == {"maze"}:
        raise click.UsageError("--suite needs no sandbox, so it does not go with --sandbox.")
    healthy = True
    if not suite:
        from grader.doctor.report import check_sandboxes

        healthy = check_sandboxes(sandbox, course.settings)
        kinds.pop("maze", None)
    for kind in kinds:
        healthy &= KINDS[kind].try_cases(course, mazes, sandbox)
    sys.exit(0 if healthy else 1)
