"""The maze's starter in each language."""

from collections.abc import Mapping
from typing import Protocol

from grader.exercises.maze.languages.java import starter as java
from grader.exercises.maze.languages.python import starter as python
from grader.exercises.maze.model.suite import Suite
from grader.student.check.manifest import KitManifest


class Starter(Protocol):
    """Paths are relative to the kit's folder of that language."""

    EXPLORER: str
    TEMPLATES: dict[str, str]
    """By path, templates in the language's folder of `staff/kit_templates`."""

    def library(
        self, manifest: KitManifest, suite: Suite, notices: list[str]
    ) -> Mapping[str, bytes | dict[str, bytes]]:
        """What the starter is written against, by path. A dict stands for an archive."""


STARTERS: dict[str, Starter] = {"java": java, "python": python}
