"""The version of Python that a course is graded with, also where its config states none."""

from dataclasses import replace

from msgspec import structs

from grader.config.load import Config
from grader.config.settings import Python, Settings
from grader.course.batch.keys import Machine
from grader.course.store.database import FILE_NAME, open_database, read_state
from grader.languages.toolchains import Versions, short_version

_DEFAULT_OUT = "reports"


def course_versions(settings: Settings, last: Machine | None) -> Versions:
    """Those of the config, else those of the last run."""
    used = last.toolchains.get("python") if last else None
    return settings.versions or ({"python": short_version(used)} if used else {})


def with_stored_version(config: Config) -> Config:
    """For the commands that are given no store: fills the version in from the course's own."""
    if config.settings.versions or not (config.folder / _DEFAULT_OUT / FILE_NAME).is_file():
        return config
    with open_database(config.folder / _DEFAULT_OUT, read_only=True) as database:
        versions = course_versions(config.settings, read_state(database, Machine))
    python = Python(versions.get("python"))
    return replace(config, settings=structs.replace(config.settings, python=python))
