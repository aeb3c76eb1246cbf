"""`--sandbox landlock`: a command may read its runtime where it lies, and use its folder."""

import os
from collections.abc import Collection
from pathlib import Path

from grader.errors import GraderFailure
from grader.languages.toolchains import ANY_VERSIONS, Versions, host_toolchain, provide_on_host
from grader.model.command import Command, Toolchain
from grader.runner.sandboxes.base import Process
from grader.runner.sandboxes.embedded.launching import Launchers


class LandlockSandbox:
    name = "landlock"

    def __init__(self, private: Collection[Path] = (), versions: Versions = ANY_VERSIONS) -> None:
        """`private` names what must stay unreadable even if it lies inside a runtime's folders."""
        self._private, self._versions = tuple(private), versions
        self._rulesets: dict[tuple[tuple[str, ...], str], int] = {}
        self._launchers = Launchers()

    def toolchain(self, language: str) -> Toolchain:
        return host_toolchain(language, self._versions)

    provide = staticmethod(provide_on_host)

    def start(self, command: Command) -> Process:
        folder = self._launchers.new_folder(command)
        ruleset = self._ruleset(command.readable, str(Path(folder.path).parent) if folder else "")
        if folder is None:
            return self._launchers.start(command, rulesets=[ruleset])
        from grader.runner.sandboxes.embedded.files import writing_only_in

        # The long ruleset is made once and allows all scratch folders. This one narrows it.
        with writing_only_in(folder.path) as own:
            return self._launchers.start(command, folder, rulesets=[ruleset, own])

    def close(self) -> None:
        self._launchers.close()
        while self._rulesets:
            os.close(self._rulesets.popitem()[1])

    def _ruleset(self, readable: tuple[str, ...], writable: str) -> int:
        if (key := (readable, writable)) not in self._rulesets:
            from py_landlock import LandlockError

            from grader.runner.sandboxes.embedded.files import make_ruleset

            try:
                self._rulesets[key] = make_ruleset(readable, self._private, writable)
            except (LandlockError, OSError) as error:
                raise GraderFailure(
                    f"Landlock cannot be used ({error}). It needs Linux 5.13 or newer with "
                    "landlock in its lsm= list, and no container or gVisor that hides it."
                ) from error
        return self._rulesets[key]
