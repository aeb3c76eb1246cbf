"""Grades a sheet's model solutions, for commands that grade nobody else."""

from grader.config.load import Config
from grader.errors import InputError
from grader.exercises.base import Sheet
from grader.grading.job import Grader
from grader.runner.sandbox_choice import choose_sandbox


def prepare(config: Config, sheet: Sheet) -> dict[str, str]:
    """See `Task.prepare`. The models are the course's own, so a sandbox is optional."""
    if not (languages := {name for task in sheet for name in task.languages}):
        return {}
    wanted = languages, (), config.settings.versions, [task.guests() for task in sheet]
    try:
        sandbox = choose_sandbox("auto", *wanted)
    except InputError:
        sandbox = choose_sandbox("none", *wanted)
    with Grader(config.settings, sheet, sandbox) as grader:
        return grader.prepare()
