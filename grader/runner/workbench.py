"""What the hand-ins of one worker share: a sandbox, its guests and a warm compiler."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.languages.base import Tools
from grader.languages.toolchains import GuestProgram, Recipe
from grader.model.command import Scratch, Toolchain
from grader.runner.compiler import Compiler
from grader.runner.sandboxes.base import Process, Sandbox

Kept = TypeVar("Kept")


class Workbench:
    def __init__(self, settings: Settings, sandbox: Sandbox) -> None:
        self.settings, self.sandbox = settings, sandbox
        self._kept: dict[object, Any] = {}
        self._guests: dict[tuple[str, GuestProgram], tuple[Recipe, Toolchain]] = {}

    def keep(self, key: object, make: Callable[[], Kept]) -> Kept:
        """What a kind keeps from one hand-in to the next. It is forgotten at `close`."""
        if key not in self._kept:
            self._kept[key] = make()
        kept: Kept = self._kept[key]
        return kept

    def guest(self, language: str, guest: GuestProgram) -> Toolchain:
        """The language's toolchain, with that guest built."""
        if (language, guest) not in self._guests:
            recipe = guest.guest_recipe(runtime := self.sandbox.toolchain(language))
            self._guests[language, guest] = recipe, self.sandbox.provide(runtime, recipe)
        return self._guests[language, guest][1]

    def tools(self, language: str, guest: GuestProgram, form: str = "") -> Tools:
        seconds = self.settings.limits.compile_seconds
        compiler = self.keep((Compiler, guest), lambda: Compiler(self.sandbox, seconds))
        return Tools(self.settings, self.guest(language, guest), compiler.compile, form)

    def start(
        self,
        language: str,
        guest: GuestProgram,
        form: str,
        sizes_mb: tuple[int, int],
        scratch: Scratch,
    ) -> Process:
        """The sizes are those of memory and stack."""
        command = guest.guest_command(self.guest(language, guest), form, *sizes_mb)
        return self.sandbox.start(replace(command, scratch=scratch))

    def verify(self, language: str) -> None:
        """Raises GraderFailure if the language's files are not as they were."""
        runtime = self.sandbox.toolchain(language)
        for (name, _), (recipe, built) in self._guests.items():
            if name == language and self.sandbox.provide(runtime, recipe) != built:
                raise GraderFailure("the toolchain or its guest was damaged or replaced in mid-run")

    def close(self) -> None:
        """Stops every process and forgets the guests. The bench can be used again."""
        for compiler in (each for each in self._kept.values() if isinstance(each, Compiler)):
            with suppress(GraderFailure):
                compiler.close()
        self._guests, self._kept = {}, {}
        self.sandbox.close()
