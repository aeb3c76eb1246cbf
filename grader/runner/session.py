"""One hand-in's guest processes: when one may be used again, and when a failure stands."""

from collections.abc import Callable, Hashable
from typing import ClassVar, Generic, Protocol

from grader.languages.base import Tools
from grader.languages.toolchains import GuestProgram
from grader.model.command import Scratch
from grader.model.hand_in import Files, SourceFile
from grader.model.program import Build, Program
from grader.model.run import Failure
from grader.runner.blame import Blame, fault_of_run
from grader.runner.conversation import Referee, referee_of
from grader.runner.probe import Probe, prove
from grader.runner.records import Run
from grader.runner.workbench import Workbench

Sizes = tuple[int, int]
"""Of memory and stack, in MB."""


class GuestLanguage(GuestProgram, Protocol):
    """What a kind needs of a language: its guest, and a hand-in built for that."""

    def build(
        self, entry: SourceFile, files: Files, tools: Tools
    ) -> tuple[Build, Program | None]: ...


class GuestSession(Generic[Referee]):
    """Nothing is started until it is needed. A kind's session adds building and running."""

    referee_type: type[Referee]
    probe: ClassVar[Probe]

    def __init__(
        self, bench: Workbench, language: str, guest: GuestLanguage, entry: str, *extras: str
    ) -> None:
        """`entry` is the path of the main source. The referee gets `extras`."""
        self._bench, self._language, self._guest = bench, language, guest
        self._entry, self._extras = entry, extras
        # What has repeated in a variant proves nothing about the hand-in.
        self._blame, self._blame_on_variants = Blame(), Blame()
        self._referee: Referee | None = None
        self._loaded: Program | None = None
        self._started_with: object = None
        self._runs_in_process = 0
        self._has_seen_hidden = False

    def close(self) -> None:
        referee, self._referee = self._referee, None
        if referee:
            referee.stop()

    def _compile(self, files: Files, form: str = "") -> tuple[Build, Program | None]:
        """With a `form`, the compiler keeps what it has read for the hand-in itself."""
        entry = next(file for file in files if file.path == self._entry)
        return self._guest.build(entry, files, self._bench.tools(self._language, self._guest, form))

    def _settled(self, attempt: Callable[[], Run], sizes: Sizes, *, is_scored: bool = True) -> Run:
        def counted() -> Run:
            run = attempt()
            self._runs_in_process += 1
            return run

        def fault_of(run: Run) -> Hashable:
            is_used = self._runs_in_process > 1
            return fault_of_run(
                run.ending, run.failure, in_used_process=is_used, is_scored=is_scored
            )

        blame = self._blame if is_scored else self._blame_on_variants
        return blame.settle(counted, fault_of, lambda r: self._prove(sizes, r.ending, r.failure))

    def _prove(self, sizes: Sizes, ending: str = "", failure: Failure | None = None) -> None:
        self.close()
        prove(type(self).probe, self._bench, self._language, sizes, ending, failure)

    def _referee_of(
        self,
        program: Program,
        sizes: Sizes,
        scratch: Scratch,
        *,
        is_scored: bool,
        hidden: bool,
        fresh: bool = True,
    ) -> Referee:
        if self._referee and (
            not self._referee.can_go_on
            or (sizes, program.form, scratch) != self._started_with
            # A new process comes with a new folder, and has no logger that writes to the old one.
            or (fresh and self._referee.has_left_traces)
            # A process that has met a hidden case could tell of it in a run that students see.
            or (self._has_seen_hidden and not hidden)
            # What a variant has done to its process must not reach a scored run.
            or (program is not self._loaded and is_scored)
        ):
            self.close()
        if self._referee is None:
            process = self._bench.start(self._language, self._guest, program.form, sizes, scratch)
            self._referee = referee_of(process, self.referee_type, program, *self._extras)
            self._started_with, self._runs_in_process = (sizes, program.form, scratch), 0
        elif program is not self._loaded:
            self._referee.load(program)
        self._loaded, self._has_seen_hidden = program, hidden
        return self._referee
