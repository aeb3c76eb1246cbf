"""`--sandbox landlock`: a command may read its runtime where it lies, and nothing else."""

import os
from collections.abc import Collection
from pathlib import Path

from grader.errors import GraderFailure
from grader.languages.toolchains import ANY_VERSIONS, Versions, host_toolchain
from grader.model.command import Command, Toolchain
from grader.runner.sandboxes.base import Process
from grader.runner.sandboxes.embedded.launching import Launchers


class LandlockSandbox:
    name = "landlock"

    def __init__(self, private: Collection[Path] = (), versions: Versions = ANY_VERSIONS) -> None:
        """`private` names what must stay unreadable even if it lies inside a runtime's folders."""
        self._private, self._versions = tuple(private), versions
        self._rulesets: dict[tuple[str, ...], int] = {}
        self._launchers = Launchers()

    def toolchain(self, language: str) -> Toolchain:
        return host_toolchain(language, self._versions)

    def start(self, command: Command) -> Process:
        return self._launchers.start(command, ruleset=self._ruleset(command.readable))

    def close(self) -> None:
        self._launchers.close()
        while self._rulesets:
            os.close(self._rulesets.popitem()[1])

    def _ruleset(self, readable: tuple[str, ...]) -> int:
        if readable not in self._rulesets:
            from py_landlock import LandlockError

            from grader.runner.sandboxes.embedded.files import make_ruleset

            try:
                self._rulesets[readable] = make_ruleset(readable, self._private)
            except (LandlockError, OSError) as error:
                raise GraderFailure(
                    f"Landlock cannot be used ({error}). It needs Linux 5.13 or newer with "
                    "landlock in its lsm= list, and no container or gVisor that hides it."
                ) from error
        return self._rulesets[readable]
