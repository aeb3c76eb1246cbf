"""The grader's end of the line to the lab's guest. Nothing that it says is trusted."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from grader.languages.python.command import guest_command, guest_recipe
from grader.languages.toolchains import GuestProgram, Recipe
from grader.model.command import Command, Scratch, Toolchain
from grader.model.run import RunEnded
from grader.runner.line import Line, await_ready
from grader.runner.sandboxes.base import Process
from grader.runner.workbench import Workbench

Said = TypeVar("Said")
_SIZES_MB = 128, 64
_LONGEST_LINE = 8 << 20
_SECONDS, _SECONDS_PER_VARIANT, _SECONDS_PER_STEP = 1.0, 0.01, 2e-6
"""Of CPU time. It is a backstop, for what hangs within one line or catches being stopped."""
_MAX_DEATHS = 3


class _Guest:
    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        return guest_recipe(toolchain, "lab-python", [Path(__file__).with_name("guest")])

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        return guest_command(toolchain, memory_mb, stack_mb)


GUEST: GuestProgram = _Guest()


class LabProcess:
    def __init__(self, bench: Workbench, scratch: Scratch) -> None:
        self._bench, self._scratch = bench, scratch
        self._running: tuple[Process, Line] | None = None
        self._deaths = 0

    def ask(
        self,
        job: Mapping[str, Any],
        variants: Sequence[Mapping[str, str]],
        decoder: msgspec.json.Decoder[list[Said]],
    ) -> list[list[Said]]:
        """For each variant, what it says. One that ends its process says nothing."""
        said: list[list[Said]] = []
        seconds = _SECONDS_PER_VARIANT + _SECONDS_PER_STEP * job["max_steps"] * len(job["inputs"])
        while len(said) < len(variants) and self._deaths < _MAX_DEATHS:
            line, rest = self._line(), variants[len(said) :]
            line.allow(_SECONDS + seconds * len(rest), _LONGEST_LINE)
            try:
                line.send(json.dumps({**job, "variants": rest}).encode() + b"\n")
                while len(said) < len(variants):
                    if answer := line.receive():
                        said.append(decoder.decode(answer))
            except (RunEnded, msgspec.DecodeError, UnicodeError, RecursionError):
                said.append([])
                self._deaths += 1
                self.close()
        return said + [[]] * (len(variants) - len(said))

    def close(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].stop()

    def _line(self) -> Line:
        if self._running is None:
            process = self._bench.start("python", GUEST, "", _SIZES_MB, self._scratch)
            self._running = process, Line(process)
            await_ready(*self._running)
        return self._running[1]
