"""What the hand-ins of one worker share: a sandbox, its toolchains and a warm compiler."""

from contextlib import suppress
from functools import cache

from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.languages.base import Tools
from grader.runner.compiler import Compiler
from grader.runner.sandboxes.base import Sandbox


class Workbench:
    def __init__(self, settings: Settings, sandbox: Sandbox) -> None:
        self.settings, self.sandbox = settings, sandbox
        self._toolchain = cache(sandbox.toolchain)
        self._compiler = Compiler(sandbox, settings.limits.compile_seconds)

    def tools(self, language: str) -> Tools:
        return Tools(self.settings, self._toolchain(language), self._compiler.compile)

    def close(self) -> None:
        with suppress(GraderFailure):
            self._compiler.close()
        self.sandbox.close()
