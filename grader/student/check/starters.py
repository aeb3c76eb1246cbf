"""What the kit and the self-check need to know of each language."""

from collections.abc import Mapping
from typing import Protocol

from grader.config.settings import Settings
from grader.languages.registry import SUFFIXES, part


class Starter(Protocol):
    """A language's module `kit`. Paths are relative to the kit's folder of that language."""

    EXPLORER: str
    PACKAGE: str
    """The folders that the Explorer has to lie in, if any."""
    SIGNS_OF_A_PROJECT: tuple[str, ...]
    TEMPLATES: dict[str, str]
    """By path, the names of templates in the language's folder `starter`."""
    HOW_TO_INSTALL: str
    """A message's key. Empty if the toolchain is wherever the self-check is."""
    HOW_TO_DEBUG: str
    """A message's key. Empty if the module `in_process` can run an Explorer inside pytest."""

    def version(self, settings: Settings) -> str:
        """The oldest toolchain that students can work with."""

    def library(
        self, settings: Settings, examples: dict[str, bytes], notices: list[str]
    ) -> Mapping[str, bytes | dict[str, bytes]]:
        """What the starter is written against, by path. A dict stands for an archive."""


STARTERS: dict[str, Starter] = {language: part(language, "kit") for language in SUFFIXES}
