"""What the kit and the self-check need to know of each language."""

from collections.abc import Mapping
from typing import Protocol

from grader.config.settings import Settings
from grader.exercises.maze.kit.codes import PublicAssignment
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.languages.toolchains import Versions


class Starter(Protocol):
    """A language's module `kit`. Paths are relative to the kit's folder of that language."""

    EXPLORER: str
    TEMPLATES: dict[str, str]
    """By path, templates in the language's folder `starter`, which also has its `texts`."""
    HOW_TO_INSTALL: str
    """A message's key."""
    HOW_TO_DEBUG: str
    """A message's key. Empty if the module `in_process` can run an Explorer inside pytest."""
    SIGNS_OF_A_PROJECT: tuple[str, ...]
    WAYS_TO_RUN_A_MAZE: tuple[tuple[str, str], ...]
    """For reports: the key of an instruction, and a line to paste with `{maze}` in it."""

    def version(self, settings: Settings) -> str:
        """The oldest toolchain that students can work with."""

    def choose_toolchain(self, settings: Settings) -> Versions:
        """Where the student's machine has several, sees to it that the check gets one that fits.

        Returns what to ask of the sandbox.
        """

    def library(
        self, assignment: PublicAssignment, notices: list[str]
    ) -> Mapping[str, bytes | dict[str, bytes]]:
        """What the starter is written against, by path. A dict stands for an archive."""


STARTERS = {name: language.starter() for name, language in MAZE_LANGUAGES.items()}


def offered(settings: Settings) -> list[str]:
    return [name for name in STARTERS if name in (settings.languages or STARTERS)]
