"""One hand-in's time in the sandbox. Nothing is built or started until it is needed."""

from dataclasses import replace
from functools import cached_property, lru_cache

from grader.config.limits import RunLimits
from grader.errors import GraderFailure
from grader.languages.choose import Choice
from grader.languages.toolchains import guest_command
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program
from grader.model.run import Ending, Run
from grader.model.suite import Suite
from grader.runner.loading import after_loading
from grader.runner.referee.referee import KILLED, Referee
from grader.runner.workbench import Workbench
from reference.grid import Grid

Files = tuple[SourceFile, ...]


class Session:
    def __init__(self, choice: Choice, suite: Suite, bench: Workbench) -> None:
        assert choice.language and choice.entry
        self.choice, self._language, self._entry = choice, choice.language, choice.entry
        self._suite, self._bench, self._limits = suite, bench, bench.settings.limits
        self._built_variant = lru_cache(maxsize=2)(self._compile)
        self._referee: Referee | None = None
        self._loaded: Program | None = None
        self._memory_mb = self._runs_in_process = 0
        self._has_seen_hidden = False

    def build(self) -> Build:
        return self._checked(self.choice, *self._built)

    def run(self, grid: Grid, *, hidden: bool) -> Run:
        limits = self._limits.on(grid)
        run = self._referee_for(limits, hidden=hidden).run(grid, limits)
        # Memory may have gone to earlier mazes, and a SIGKILL may have come from outside.
        if run.failure == KILLED or (run.ending is Ending.MEMORY and self._runs_in_process):
            run = self._referee_for(limits, hidden=hidden).run(grid, limits)
        self._runs_in_process += 1
        return run

    def second_call(self, first: Grid, second: Grid) -> Run:
        """The run on `second` with whatever state the run on `first` has left."""
        limits = self._limits.on(second)
        self.run(first, hidden=False)
        referee = self._referee_for(replace(limits, memory_mb=self._memory_mb))
        return referee.run(second, limits, fresh=False)

    def build_variant(self, files: Files) -> Build:
        """As `build`, with other texts in place of the hand-in's files."""
        return self._checked(self._choice_of(files), *self._built_variant(files))

    def run_variant(
        self, files: Files, grid: Grid, *, hidden: bool = False, seconds: float | None = None
    ) -> Run | None:
        """An unscored run of other texts. None if they do not compile."""
        if (variant := self._built_variant(files)[1]) is None:
            return None
        limits = self._limits.on(grid)
        limits = replace(limits, seconds=min(seconds or limits.seconds, limits.seconds))
        return self._referee_for(limits, variant, hidden=hidden).run(grid, limits)

    def close(self) -> None:
        referee, self._referee = self._referee, None
        if referee:
            referee.stop()

    @cached_property
    def _built(self) -> tuple[Build, Program | None]:
        return self._compile(self.choice.files)

    def _choice_of(self, files: Files) -> Choice:
        entry = next(file for file in files if file.path == self._entry.path)
        return replace(self.choice, files=files, entry=entry)

    def _compile(self, files: Files) -> tuple[Build, Program | None]:
        entry = self._choice_of(files).entry or self._entry
        return self._language.build(entry, files, self._bench.tools(self._language.name))

    def _checked(self, choice: Choice, build: Build, program: Program | None) -> Build:
        if program is None:
            return build
        # A hidden maze's size is a secret too, so the check takes its limits from an example.
        on_example = self._limits.on(min(self._suite.examples, key=lambda grid: len(grid.text)))
        referee = self._referee_for(on_example, None if choice is self.choice else program)
        return after_loading(
            build, referee.check(min(self._limits.seconds, on_example.seconds)), choice
        )

    def _referee_for(
        self, limits: RunLimits, variant: Program | None = None, *, hidden: bool = False
    ) -> Referee:
        if (program := variant or self._built[1]) is None:
            raise GraderFailure("the hand-in compiled before, but does not now")
        if (self._referee and self._loaded) and (
            not self._referee.can_go_on
            or (limits.memory_mb, program.form) != (self._memory_mb, self._loaded.form)
            # A process that has met a hidden maze could tell of it in a run that students see.
            or (self._has_seen_hidden and not hidden)
            # What a variant has done to its process must not reach a scored run.
            or (program is not self._loaded and not variant)
        ):
            self.close()
        if self._referee is None:
            toolchain = self._bench.tools(self._language.name).toolchain
            command = guest_command(self._language.name, toolchain, program.form, limits)
            process = self._bench.sandbox.start(command)
            self._referee = Referee(process, program, self._suite.examples)
            self._memory_mb, self._runs_in_process = limits.memory_mb, 0
        elif program is not self._loaded:
            self._referee.load(program)
        self._loaded, self._has_seen_hidden = program, hidden
        return self._referee
