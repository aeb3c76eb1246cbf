"""What the hand-ins of one worker share: a sandbox, its toolchains and a warm compiler."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from grader.config.limits import RunLimits
from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.model.run import Run
from grader.exercises.maze.referee.probe import probe, probe_maze
from grader.exercises.maze.referee.referee import Referee, Refereeing
from grader.languages.base import Tools
from grader.model.command import Scratch
from grader.model.program import Program
from grader.model.run import Ending
from grader.runner.compiler import Compiler
from grader.runner.sandboxes.base import Sandbox
from reference.grid import Grid

_PROOFS = {
    "look": "run",
    "room_for_threads": "start as many threads as a hand-in may",
    "room_for_memory": "take as much memory as a hand-in may",
}
_PROOF_SECONDS = 20


class Workbench:
    def __init__(self, settings: Settings, sandbox: Sandbox) -> None:
        self.settings, self._sandbox = settings, sandbox
        self._toolchain = cache(sandbox.toolchain)
        self._compiler = Compiler(sandbox, settings.limits.compile_seconds)
        self._probe = cache(self._build_probe)

    def tools(self, language: str) -> Tools:
        return Tools(self.settings, self._toolchain(language), self._compiler.compile)

    def referee(
        self,
        language: str,
        program: Program,
        limits: RunLimits,
        examples: tuple[Grid, Grid],
        scratch: Scratch,
    ) -> Refereeing:
        """Starts a guest, gives it the program, and returns its referee."""
        command = MAZE_LANGUAGES[language].guest_command(
            self._toolchain(language), program.form, limits
        )
        process = self._sandbox.start(replace(command, scratch=scratch))
        # Where a round trip is costly, a sandbox offers a referee of its own beside the guest.
        if beside := getattr(process, "referee", None):
            inside: Refereeing = beside(program, examples)
            return inside
        return Referee(process, program, examples)

    def prove(self, language: str, limits: RunLimits, failed: Run | None) -> None:
        """Raises GraderFailure unless a correct program can do what a run, or else a build, could
        not. Nothing else should be running: it would take the room that the proof needs."""
        if self._sandbox.toolchain(language) != self._toolchain(language):
            raise GraderFailure("the toolchain or its guest was damaged or replaced in mid-run")
        if failed is None:
            self._probe.cache_clear()
        trial = "look"
        if failed and failed.ending is Ending.MEMORY:
            trial = "room_for_memory"
        elif failed and failed.failure and failed.failure.limit.startswith("thread"):
            trial = "room_for_threads"
        maze = probe_maze([*_PROOFS].index(trial))
        program = self._probe(language, limits.memory_mb)
        referee = self.referee(language, program, limits, (maze, maze), Scratch())
        try:
            run = referee.run(maze, replace(limits, seconds=_PROOF_SECONDS))
        finally:
            referee.stop()
        if run.returned != "allowed":
            said = f"{run.failure.kind} {run.failure.text}" if run.failure else run.returned
            raise GraderFailure(
                f"on this machine even a correct program cannot {_PROOFS[trial]} "
                f"({said or run.ending}). Is it short of memory, or is `ulimit -u` low?"
            )

    def close(self) -> None:
        """Stops every process and forgets the toolchains. The bench can be used again."""
        self._toolchain.cache_clear()
        self._probe.cache_clear()
        with suppress(GraderFailure):
            self._compiler.close()
        self._sandbox.close()

    def _build_probe(self, language: str, memory_mb: int) -> Program:
        source = probe(language, [*_PROOFS], memory_mb=memory_mb)
        build, program = MAZE_LANGUAGES[language].build(source, (source,), self.tools(language))
        if program is None:
            said = f"{build.findings[0].message.text('en')} {build.findings[0].detail}"
            raise GraderFailure(f"on this machine even a correct program does not build: {said}")
        return program
