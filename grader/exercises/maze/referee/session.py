"""One hand-in's time in the sandbox. Nothing is built or started until it is needed."""

import hashlib
from dataclasses import replace
from functools import cached_property, lru_cache

from grader.config.limits import Limits
from grader.errors import GraderFailure
from grader.exercises.maze.languages.registry import maze_languages
from grader.exercises.maze.model.limits import RunLimits, limits_on
from grader.exercises.maze.model.run import Run
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.referee.loading import after_loading
from grader.exercises.maze.referee.probe import probe
from grader.exercises.maze.referee.referee import Referee
from grader.intake.wanted import Choice
from grader.model.command import Scratch
from grader.model.hand_in import Files
from grader.model.program import Build, Program
from grader.runner.own_files import scratch_for
from grader.runner.session import GuestSession
from grader.runner.statement import EndMessage
from grader.runner.workbench import Workbench
from reference.grid import Grid


class Session(GuestSession[Referee]):
    referee_type, probe = Referee, staticmethod(probe)

    def __init__(self, choice: Choice, suite: Suite, bench: Workbench) -> None:
        assert choice.language and choice.entry
        self.choice, self._limits = choice, bench.settings.limits
        self._package = bench.settings.maze.java_package
        guest = maze_languages(self._package)[choice.language.name]
        super().__init__(
            bench, choice.language.name, guest, choice.entry.path, *suite.example_texts
        )
        self._built_variant = lru_cache(maxsize=2)(self._compile_variant)
        # A hidden maze's size is a secret too, so loading takes its limits from an example.
        smaller = min(suite.examples, key=lambda grid: len(grid.text))
        self._on_example = limits_on(self._limits, smaller)

    def build(self) -> Build:
        def attempt() -> tuple[Build, bool]:
            self._built = build, program = self._compile(self.choice.files)
            end = self._check(None) if program else None
            loaded = after_loading(build, end, self.choice, self._package) if program else build
            return loaded, end is not None

        def fault_of(outcome: tuple[Build, bool]) -> str | None:
            build, has_loaded = outcome
            # A load that does not come to an end is a fault too: it leaves out the remarks.
            return None if build.runnable and has_loaded else repr(build)

        sizes = self._on_example.sizes
        return self._blame.settle(attempt, fault_of, lambda _: self._prove(sizes))[0]

    def run(self, grid: Grid, *, hidden: bool) -> Run:
        limits = limits_on(self._limits, grid)
        return self._settled(
            lambda: self._referee_for(limits, hidden=hidden).run(grid, limits), limits.sizes
        )

    def second_call(self, first: Grid, second: Grid) -> Run:
        """The run on `second` with whatever state the run on `first` has left."""

        def attempt() -> Run:
            self._referee_for(limits).run(first, limits)
            return self._referee_for(later, fresh=False).run(second, later, False)

        limits = limits_on(self._limits, first)
        later = replace(
            limits_on(self._limits, second), memory_mb=limits.memory_mb, stack_mb=limits.stack_mb
        )
        return self._settled(attempt, limits.sizes)

    def build_variant(self, files: Files) -> Build:
        """As `build`, with other texts in place of the hand-in's files."""
        build, variant = self._built_variant(files)
        end = self._check(variant) if variant else None
        return (
            after_loading(build, end, self._choice_of(files), self._package) if variant else build
        )

    def run_variant(
        self, files: Files, grid: Grid, *, hidden: bool = False, seconds: float | None = None
    ) -> Run | None:
        """An unscored run of other texts, or None if they do not compile."""
        if (variant := self._built_variant(files)[1]) is None:
            return None
        limits = limits_on(self._limits, grid)
        limits = replace(limits, seconds=min(seconds or limits.seconds, limits.seconds))
        return self._settled(
            lambda: self._referee_for(limits, variant, hidden=hidden).run(grid, limits),
            limits.sizes,
            is_scored=False,
        )

    @cached_property
    def _built(self) -> tuple[Build, Program | None]:
        return self._compile(self.choice.files)

    @cached_property
    def _scratch(self) -> Scratch:
        return scratch_for(self._entry, self.choice.files, self.choice.data)

    def _choice_of(self, files: Files) -> Choice:
        entry = next(file for file in files if file.path == self._entry)
        return replace(self.choice, files=files, entry=entry)

    def _compile_variant(self, files: Files) -> tuple[Build, Program | None]:
        original = self._built[1]
        return self._compile(files, original.form if original else "")

    def _check(self, variant: Program | None) -> EndMessage | None:
        limits = self._on_example
        return self._referee_for(limits, variant).check(min(self._limits.seconds, limits.seconds))

    def _referee_for(
        self,
        limits: RunLimits,
        variant: Program | None = None,
        *,
        hidden: bool = False,
        fresh: bool = True,
    ) -> Referee:
        if (program := variant or self._built[1]) is None:
            raise GraderFailure("the hand-in compiled before, but does not now")
        return self._referee_of(
            program, limits.sizes, self._scratch, is_scored=not variant, hidden=hidden, fresh=fresh
        )


@lru_cache(maxsize=1024)
def run_key(grid: Grid, limits: Limits, *, hidden: bool) -> str:
    """A hidden run may tell of other hidden mazes, so it never stands in for a public one."""
    text = f"{grid.text}\n{limits_on(limits, grid)} {hidden}"
    return hashlib.sha256(text.encode()).hexdigest()[:32]
