"""What the self-check needs to know of each language."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from grader.config.settings import Settings
from grader.languages.java import at_home as java
from grader.languages.python import at_home as python
from grader.languages.toolchains import Versions, host_toolchain
from grader.messages import Message
from grader.model.command import Toolchain
from grader.model.hand_in import SourceFile


class AtHome(Protocol):
    HOW_TO_INSTALL: str
    """A message's key."""

    def version(self, settings: Settings) -> str:
        """The oldest toolchain that students can work with."""

    def choose_toolchain(self, settings: Settings) -> Versions:
        """Picks one that fits among those on this machine. Returns what to ask of the sandbox."""

    def pitfalls(self, source: SourceFile, paths: Sequence[str]) -> Iterator[tuple[str, Message]]:
        """Warnings, each with the code of the finding that it would become in grading.

        `paths` are those of the files that grading has.
        """


AT_HOME: dict[str, AtHome] = {"java": java, "python": python}


def toolchain_at_home(language: str, settings: Settings) -> Toolchain:
    return host_toolchain(language, AT_HOME[language].choose_toolchain(settings))
