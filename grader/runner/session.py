"""One hand-in's time in the sandbox. Nothing is built or started until it is needed."""

from dataclasses import replace
from functools import cached_property

from grader.config.limits import RunLimits
from grader.errors import GraderFailure
from grader.languages.base import Tools
from grader.languages.choose import Choice
from grader.model.program import Build, Program
from grader.model.run import Ending, Run
from grader.model.suite import Suite
from grader.runner.loading import after_loading
from grader.runner.referee.referee import KILLED, Referee
from grader.runner.sandboxes.base import Sandbox
from reference.grid import Grid


class Session:
    def __init__(self, choice: Choice, suite: Suite, sandbox: Sandbox, tools: Tools) -> None:
        assert choice.language and choice.entry
        self._choice, self._language, self._entry = choice, choice.language, choice.entry
        self._suite, self._sandbox, self._tools = suite, sandbox, tools
        self._referee: Referee | None = None
        self._memory_mb = 0
        self._runs_in_process = 0
        self._has_seen_hidden = False

    def build(self) -> Build:
        build, program = self._built
        if program is None:
            return build
        limits = self._tools.settings.limits
        # A hidden maze's size is a secret too, so the check takes its limits from an example.
        on_example = limits.on(min(self._suite.examples, key=lambda grid: len(grid.text)))
        referee = self._referee_for(on_example, hidden=False)
        word = referee.check(min(limits.seconds, on_example.seconds))
        return after_loading(build, word, self._choice)

    def run(self, grid: Grid, *, hidden: bool) -> Run:
        limits = self._tools.settings.limits.on(grid)
        run = self._referee_for(limits, hidden=hidden).run(grid, limits)
        # Memory may have gone to earlier mazes, and a SIGKILL may have come from outside.
        if run.failure == KILLED or (run.ending is Ending.MEMORY and self._runs_in_process):
            run = self._referee_for(limits, hidden=hidden).run(grid, limits)
        self._runs_in_process += 1
        return run

    def second_call(self, first: Grid, second: Grid) -> Run:
        """The run on `second` with whatever state the run on `first` has left."""
        limits = self._tools.settings.limits.on(second)
        self.run(first, hidden=False)
        referee = self._referee_for(replace(limits, memory_mb=self._memory_mb), hidden=False)
        return referee.run(second, limits, fresh=False)

    def close(self) -> None:
        referee, self._referee = self._referee, None
        if referee:
            referee.stop()

    @cached_property
    def _built(self) -> tuple[Build, Program | None]:
        return self._language.build(self._entry, self._choice.files, self._tools)

    def _referee_for(self, limits: RunLimits, *, hidden: bool) -> Referee:
        # A process that has met a hidden maze could tell of it in a run that students see.
        if self._referee and (
            not self._referee.can_go_on
            or limits.memory_mb != self._memory_mb
            or (self._has_seen_hidden and not hidden)
        ):
            self.close()
        if self._referee is None:
            self._referee = self._start(limits)
            self._memory_mb, self._runs_in_process = limits.memory_mb, 0
        self._has_seen_hidden = hidden
        return self._referee

    def _start(self, limits: RunLimits) -> Referee:
        program = self._built[1]
        if program is None:
            raise GraderFailure("the hand-in compiled before, but does not now")
        command = self._language.command(self._tools.toolchain, program.form, limits)
        return Referee(self._sandbox.start(command), program, self._suite.examples)
