"""Takes one program through one part of a suite, in as many pairs of processes as that needs."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader.exercises.tests.engine import Work
from grader.exercises.tests.python.pair import Pair, Suite
from grader.exercises.tests.python.plan import Part, PythonTest
from grader.exercises.tests.python.relay import Exchange, Loading
from grader.exercises.tests.records import TestResult, Verdict
from grader.exercises.tests.time_limits import Stops
from grader.runner.blame import Blame

_MACHINES_FAULTS = (
    "can't start new thread",
    "Too many open files",
    "No space left",
    "allocate memory",
)


@dataclass
class Conduct:
    """What one program has cost so far, in all parts."""

    prove: Callable[[TestResult], None]
    """Raises GraderFailure if a correct program would have failed in that way too."""
    seconds: float | None = None
    """The most that any test gets."""
    is_scored: bool = True
    """If not, a lack of time is never doubted."""
    stops: Stops = field(default_factory=Stops)
    blame: Blame = field(default_factory=Blame)
    loading: Loading = field(default_factory=Loading)
    """From the public tests alone: through it, a hidden run could tell of its input."""
    has_copied: bool = False
    """It has copied an object of the tests with private state, which the model did not."""

    def limits(self, seconds: float, round_trips: int) -> tuple[float, int]:
        allowed = min(self.stops.allowed(seconds), self.seconds or seconds)
        return allowed, int(round_trips * allowed / seconds)


@dataclass(frozen=True)
class _Outcome:
    result: TestResult
    has_stopped: bool
    in_used_process: bool = False


class PartRun:
    def __init__(self, suite: Suite, part: Part, work: Work, conduct: Conduct) -> None:
        self._suite, self._part, self._work, self._conduct = suite, part, work, conduct
        self._pair: Pair | None = None
        self._queue: list[PythonTest] = []
        """What the pair has still to run."""
        self._has_run = False
        self._without_trials = False
        """Set once an import has run out of time, which the hand-in's own tests may have taken."""
        self._stopped: dict[str, TestResult] = {}
        """By node: the tests that no pair is to try again."""
        self._conversations: list[list[Exchange]] = []

    @property
    def exchanges(self) -> list[Exchange]:
        """Empty unless one pair has run all tests, and has nothing to tell beside their results."""
        is_plain = len(self._conversations) == 1 and not self._conduct.has_copied
        return self._conversations[0] if is_plain else []

    def results(self, tests: Sequence[PythonTest]) -> Iterator[TestResult]:
        conduct = self._conduct
        try:
            for index, test in enumerate(tests):
                if conduct.stops.are_too_many:
                    yield TestResult(test.name, Verdict.NOT_RUN)
                    continue
                outcome = self._settled(lambda: self._attempt(tests[index:]))  # noqa: B023
                if outcome.has_stopped:
                    self._count(outcome.result, [test])
                yield replace(outcome.result, name=test.name)
        finally:
            self._close()

    def _settled(self, attempt: Callable[[], _Outcome]) -> _Outcome:
        def prove(outcome: _Outcome) -> None:
            self._close()
            self._conduct.prove(outcome.result)

        return self._conduct.blame.settle(attempt, self._fault_of, prove)

    def _fault_of(self, outcome: _Outcome) -> Hashable:
        verdict, failure = outcome.result.verdict, outcome.result.failure
        if verdict is Verdict.MEMORY_LIMIT and outcome.has_stopped:
            # Earlier tests may have taken the memory, and a new process never repeats that.
            return verdict, outcome.in_used_process
        if outcome.has_stopped:
            is_expected = verdict is Verdict.TIME_LIMIT and not self._conduct.is_scored
            return None if is_expected else (verdict, failure and failure.kind)
        return next((each for each in _MACHINES_FAULTS if failure and each in failure.text), None)

    def _attempt(self, tests: Sequence[PythonTest]) -> _Outcome:
        """The outcome of the first of them."""
        while tests[0].node not in self._stopped:
            if self._pair is None:
                self._open(tests)
                continue
            test, pair, was_used = self._queue.pop(0), self._pair, self._has_run
            event = pair.next_event(*self._conduct.limits(test.seconds, test.round_trips))
            if event["record"].get("is_aside") and self._part.witnesses:
                # It is stuck on a witness, which is for the test with that input to fail.
                self._part = replace(self._part, witnesses={})
                self._close()
                continue
            self._conduct.has_copied |= event["record"].get("has_copied", False)
            result, self._has_run = pair.result(test.name, event["record"]), True
            if has_stopped := event["event"] != "result" or result.verdict is Verdict.MEMORY_LIMIT:
                self._close()
            if test is tests[0]:
                return _Outcome(result, has_stopped, was_used)
            if has_stopped:
                self._count(result, [test])
        return _Outcome(self._stopped[tests[0].node], has_stopped=False)

    def _open(self, tests: Sequence[PythonTest]) -> None:
        """Starts a pair, or gives up the file whose collection does not end."""
        if self._part.is_ordered:
            tests = self._part.tests[: self._part.tests.index(tests[-1]) + 1]
        self._queue = queue = [test for test in tests if test.node not in self._stopped]
        files = list(dict.fromkeys(test.file for test in queue))

        def attempt() -> _Outcome:
            task = files, self._part, queue, self._without_trials
            pair = self._pair = Pair(self._suite, self._work, *task)
            self._conversations.append(pair.relay.exchanges)
            self._has_run = False
            file, event = pair.collect(
                *self._conduct.limits(self._part.seconds, self._part.round_trips)
            )
            if event["event"] == "collected":
                return _Outcome(TestResult(file, Verdict.PASSED), has_stopped=False)
            self._close()
            result = pair.result(file, event["record"])
            if result.verdict is Verdict.TIME_LIMIT and not self._without_trials:
                self._without_trials = True
                return attempt()
            return _Outcome(result, has_stopped=True)

        if (outcome := self._settled(attempt)).has_stopped:
            lost = [test for test in queue if test.file == outcome.result.name]
            self._count(outcome.result, lost or queue)

    def _count(self, result: TestResult, tests: Sequence[PythonTest]) -> None:
        self._stopped |= dict.fromkeys((test.node for test in tests), result)
        self._conduct.stops.note(result.verdict)

    def _close(self) -> None:
        pair, self._pair = self._pair, None
        if pair:
            if pair.relay.loading and not self._part.hidden:
                self._conduct.loading = pair.relay.loading
            pair.close()
