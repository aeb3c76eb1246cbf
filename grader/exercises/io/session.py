"""One program's time in the sandbox. Nothing is built or started until it is needed."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial

from grader.errors import GraderFailure
from grader.exercises.io.languages import HERE, PROGRAM_LANGUAGES
from grader.exercises.io.referee import ProgramRun, Referee
from grader.model.command import Scratch
from grader.model.hand_in import Files, SourceFile
from grader.model.program import Build, Program
from grader.runner.conversation import referee_of
from grader.runner.probe import TrialResult, Trials
from grader.runner.session import GuestSession
from grader.runner.workbench import Workbench

_STACK_MB = 128


def probe(bench: Workbench, language: str, trials: Trials) -> list[TrialResult]:
    guest = PROGRAM_LANGUAGES[language]
    source = SourceFile(guest.probe, (HERE / "probes" / guest.probe).read_text("utf-8"))
    _, program = guest.build(source, (source,), bench.tools(language, guest))
    if program is None:
        raise GraderFailure("on this machine even a correct program does not build")
    results = []
    for trial, seconds in trials.seconds.items():
        process = bench.start(language, guest, "", (trials.memory_mb, trials.stack_mb), Scratch())
        referee = referee_of(process, Referee, program)
        try:
            run = referee.run(f"{trial} {trials.memory_mb}\n".encode(), seconds, 100, False)
        finally:
            referee.stop()
        results.append(TrialResult(run.ending, run.printed.decode(), run.failure))
    return results


class Session(GuestSession[Referee]):
    referee_type, probe = Referee, staticmethod(probe)

    def __init__(self, bench: Workbench, language: str, entry: str, files: Files) -> None:
        super().__init__(bench, language, PROGRAM_LANGUAGES[language], entry)
        self._files, self._sizes = files, (bench.settings.limits.memory_mb, _STACK_MB)
        self._built_variant = lru_cache(maxsize=2)(partial(self._compile, form="variant"))

    def built(self, variant: Files | None = None) -> tuple[Build, Program | None]:
        """`variant` has other texts in place of the hand-in's."""
        return self._built if variant is None else self._built_variant(variant)

    def run(
        self,
        program: Program,
        scratch: Scratch,
        hidden: bool,
        attempt: Callable[[Referee], ProgramRun],
    ) -> ProgramRun:
        is_scored, sizes = program is self._built[1], self._sizes
        return self._settled(
            lambda: attempt(
                self._referee_of(program, sizes, scratch, is_scored=is_scored, hidden=hidden)
            ),
            sizes,
            is_scored=is_scored,
        )

    @cached_property
    def _built(self) -> tuple[Build, Program | None]:
        return self._blame.settle(
            lambda: self._compile(self._files),
            lambda built: None if built[1] else repr(built[0]),
            lambda _: self._prove(self._sizes),
        )
