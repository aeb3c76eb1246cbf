"""Speaks with one JUnit guest, keeps the clock, and writes down how each test ended."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grader.errors import GraderFailure
from grader.exercises.tests.java.sealing import Seal
from grader.model.run import Ending, Failure, RunEnded
from grader.runner.conversation import OVERFILLED, cause_of_death, overfills
from grader.runner.line import Line, await_ready
from grader.runner.sandboxes.base import Process
from grader.runner.statement import Statement

MAX_TESTS = 5000
"""In one class."""
_LOADING_SECONDS, _SECONDS_PER_INPUT = 20, 0.5
_LONGEST_LINE = 1 << 22
_OUT_OF_MEMORY = 71
_WORDS_PER_EXCEPTION = 6

Limit = Callable[[str], float | None]
"""The seconds for a key: for "" those between two tests, and None for an unplanned test."""


@dataclass(frozen=True)
class Thrown:
    kind: str
    """Its class; or `<gap>` or `<exit>`, for what the guest has noted itself."""
    is_assertion: bool
    message: str
    expected: str | None
    got: str | None
    frames: str
    """See Failures.java."""


@dataclass(frozen=True)
class Outcome:
    """Of a test, or of a group that failed outside its tests."""

    status: str
    """`passed`, `failed`, `aborted`, or the `Ending` of the process."""
    thrown: tuple[Thrown, ...] = ()
    """An exception and its causes."""
    output: str = ""
    where: str = ""
    """The frames that it was last seen in."""
    false_equality: str = ""
    """A class whose `equals` has accepted all witnesses, or a value which does not accept it."""
    needs_witnesses: bool = False
    """It has passed on the word of an `equals`, which is checked after the class's last test."""
    death: Failure | None = None
    seconds: float = 0
    time_out: float = 0
    """The longest that the test has declared."""


@dataclass
class ClassRun:
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """By key, in order. That of a group begins the keys of its tests."""
    titles: dict[str, str] = field(default_factory=dict)
    """Of the tests that have started."""
    longest_gap: float = 0
    """Between two tests, in seconds."""
    witnesses: list[str] = field(default_factory=list)
    """The recipes that the model solution has chosen."""
    trace: str = ""
    """The events of a traced copy, up to the end of the last test."""
    has_begun: bool = False
    is_whole: bool = False


class Referee:
    def __init__(self, process: Process) -> None:
        self._process, self._line, self._seal = process, Line(process), Seal()
        await_ready(process, self._line)
        self._unsent = [self._seal.first_line()]
        self._files: dict[str, Mapping[str, bytes]] = {}
        self._group, self._test, self._where = "", "", ""
        self._prints = Statement(())
        self.is_used = False
        """Student code has run in it."""
        self.is_alive = True

    def give(self, kind: str, files: Mapping[str, bytes]) -> None:
        """For the next run. They replace the others of their kind."""
        if files != self._files.get(kind, {}):
            self._files[kind] = files
            fields = (part for pair in files.items() for part in pair)
            self._unsent.append(self._seal.close("files", kind, *fields))

    def run(self, command: str, name: str, keys: Sequence[str], limit: Limit) -> ClassRun:
        """Runs these tests of a class, or with no keys all."""
        run, was_used = ClassRun(), self.is_used
        self._group, self._test, self._where = "", "", ""
        unsent, self._unsent = [*self._unsent, self._seal.close(command, name, *keys)], []
        self._line.allow(_LOADING_SECONDS, _LONGEST_LINE)
        try:
            self._line.send(b"".join(unsent))
            while self._hear(self._receive(), run, limit):
                pass
        except RunEnded as over:
            outcome = self._ended(over.ending)
            if run.has_begun and not run.is_whole:
                run.outcomes[self._test or self._group] = outcome
            elif not (run.has_begun or was_used):
                cause = self._process.stop().stderr[:500] or over.ending
                raise GraderFailure(f"the guest did not take the tests: {cause}") from over
        if not (run.is_whole and self.is_alive) or self._process.has_left_traces():
            self.close()
        return run

    def ask(self, steps: int, drivers: Sequence[str]) -> list[list[str]]:
        """What Calls.java says of each. One that ends the process is the last, and says nothing."""
        answers: list[list[str]] = []
        command = self._seal.close("calls", str(steps), *drivers)
        unsent, self._unsent, self.is_used = [*self._unsent, command], [], True
        self._line.allow(_SECONDS_PER_INPUT, _LONGEST_LINE)
        with suppress(RunEnded):
            self._line.send(b"".join(unsent))
            while len(answers) < len(drivers) and (said := self._receive())[0] == "answers":
                answers.append(said[1:])
                self._restart_clock(_SECONDS_PER_INPUT)
        if len(answers) < len(drivers) or self._process.has_left_traces():
            self.close()
        return [*answers, []][: len(drivers)]

    def prove(self) -> None:
        """Raises GraderFailure unless the guest gets most of the memory and threads it may have."""
        self._line.allow(_LOADING_SECONDS, _LONGEST_LINE)
        said = ["its process has ended"]
        with suppress(RunEnded):
            self._line.send(b"".join([*self._unsent, self._seal.close("prove")]))
            said = self._receive()
        if said != ["proved"]:
            raise GraderFailure(
                f"on this machine even a correct program fails ({said[-1]}). "
                "Is it short of memory, or is `ulimit -u` low?"
            )

    def close(self) -> None:
        self.is_alive = False
        self._process.stop()

    def _receive(self) -> list[str]:
        """Prints come unsealed, since they are the hand-in's to choose anyway."""
        while (line := self._line.receive()).startswith(b"output "):
            self._prints = Statement(())
            self._prints.hear(line)
        try:
            return self._seal.open(line)
        except ValueError:
            raise RunEnded(Ending.BROKE_PROTOCOL) from None

    def _hear(self, said: list[str], run: ClassRun, limit: Limit) -> bool:
        """Whether more is to come."""
        match said:
            case ["begun"]:
                run.has_begun = self.is_used = True
                self._restart_clock(limit(""))
            case ["enter", key]:
                self._group = key
            case ["where", frames]:
                self._where = frames
            case ["start", key, title, nanos] if len(run.titles) < MAX_TESTS:
                self._test, run.titles[key] = key, title
                run.longest_gap = max(run.longest_gap, int(nanos) / 1e9)
                self._restart_clock(limit(key))
                self._line.send(self._seal.close("go"))
            case ["finish", key, status, nanos, time_out, liar, unchecked, busy, *words]:
                if self._line.is_overdue():
                    raise RunEnded(Ending.CPU_TIME)
                outcome = replace(self._outcome(status, words), needs_witnesses=bool(unchecked))
                seconds = int(nanos) / 1e9, int(time_out) / 1e9
                run.outcomes[key] = replace(
                    outcome, false_equality=liar, seconds=seconds[0], time_out=seconds[1]
                )
                self._test = ""
                if busy or outcome.death:  # The next test would pay for what this one has left.
                    return False
                self._restart_clock(limit(key) and limit(""))
                self._line.send(self._seal.close("go"))
            case ["trace", events]:
                run.trace = events
            case ["witness", recipe]:
                run.witnesses.append(recipe)
            case ["checking"]:  # If a witness hangs or crashes, that costs no test.
                run.is_whole = True
                self._restart_clock(limit(""))
            case ["liar", key, name]:
                run.outcomes[key] = replace(run.outcomes[key], false_equality=name)
            case ["escaped", _, *words]:
                run.outcomes[self._test or self._group] = self._outcome("failed", words)
                return False
            case ["done", nanos]:
                run.longest_gap, run.is_whole = max(run.longest_gap, int(nanos) / 1e9), True
                return False
            case ["failure", text] if not self.is_used:
                self.close()
                raise GraderFailure(f"the JUnit guest failed: {text}")
            case _:
                raise RunEnded(Ending.BROKE_PROTOCOL)
        return True

    def _restart_clock(self, seconds: float | None) -> None:
        self._where = ""
        if seconds:
            self._line.allow(seconds, _LONGEST_LINE)

    def _outcome(self, status: str, words: Sequence[str]) -> Outcome:
        scratch = self._process.scratch
        output, self._prints = self._prints.output, Statement(())
        if scratch:
            output, *words = map(scratch.concealed, [output, *words])
        chain = zip(*[iter(words)] * _WORDS_PER_EXCEPTION, strict=False)
        thrown = tuple(
            Thrown(kind, bool(asserts), text, _value(expected), _value(got), frames)
            for kind, asserts, text, expected, got, frames in chain
        )
        failure = Failure(thrown[0].kind, thrown[0].message) if thrown else None
        if scratch and self._process.has_left_traces() and overfills(scratch, failure):
            return Outcome(Ending.RAISED, output=output, death=OVERFILLED)
        return Outcome(status, thrown, output, self._where)

    def _ended(self, ending: str) -> Outcome:
        outcome = self._outcome(ending, ())
        self.is_alive, ended = False, self._process.stop()
        if ending is not Ending.EXITED and not ended.overfilled:
            return outcome
        if ended.code == _OUT_OF_MEMORY:
            return replace(outcome, status=Ending.MEMORY)
        ending, death = cause_of_death(ended)
        return replace(outcome, status=ending, death=death)


def _value(word: str) -> str | None:
    return word[1:] if word else None
