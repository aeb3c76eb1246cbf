"""Spares a hand-in the start of pytest if it answers exactly like one that has passed.

pytest learns nothing of a program but its answers. If they are the same, byte for byte, so are
its questions and its verdicts. At the first new answer the attempt is dropped, and pytest runs.
"""

import re
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from grader.exercises.tests.engine import Work
from grader.exercises.tests.python.pair import Pair, Suite
from grader.exercises.tests.python.plan import Part
from grader.exercises.tests.python.relay import Exchange, Loading
from grader.exercises.tests.records import TestResult, Verdict

_SECONDS = 0.2
"""For a whole replay. On a slower suite it would gain little, and a failed one would cost much."""
_MAX_RECORDINGS = 32
_CREDIT, _GAIN = 12, 3
"""Replays end once they cost more than they save: a failed one takes 1, and a hit gives _GAIN."""
_MAY_TIME_IT = re.compile(rb"^\s*(?:import|from) .*(?:time|resource|signal)", re.MULTILINE)


class _Recording(NamedTuple):
    exchanges: Sequence[Exchange]
    results: Sequence[TestResult]


class Replays:
    """The conversations in which programs have passed all tests of one part."""

    def __init__(self, suite: Suite, part: Part) -> None:
        self._suite, self._part = suite, part
        self._recordings: list[_Recording] = []
        is_timed = any(map(_MAY_TIME_IT.search, suite.sources.values()))
        # Such tests judge more than the answers.
        self._credit = 0 if suite.reads_sources or is_timed else _CREDIT

    def results_of(self, work: Work) -> tuple[Sequence[TestResult], Loading] | None:
        if not (self._recordings and self._credit > 0):
            return None
        replayed = self._replay(work, self._recordings)
        self._credit += _GAIN if replayed else -1
        return replayed

    def learn(self, work: Work, said: Sequence[Exchange], results: Sequence[TestResult]) -> None:
        """One that is slow, or names its scratch folder, would never be repeated."""
        if (
            self._credit <= 0
            or len(self._recordings) >= _MAX_RECORDINGS
            or any(result.verdict is not Verdict.PASSED for result in results)
        ):
            return
        if self._replay(work, [recording := _Recording(said, results)]):
            self._recordings.append(recording)
        else:
            self._credit -= _GAIN

    def _replay(
        self, work: Work, alike: list[_Recording]
    ) -> tuple[Sequence[TestResult], Loading] | None:
        part, step = self._part, 0
        with closing(Pair(self._suite, work, (), part, has_examiner=False)) as pair:
            pair.relay.allow(min(_SECONDS, part.seconds, *(t.seconds for t in part.tests)), 0)
            while step < len(alike[0].exchanges):
                message = alike[0].exchanges[step][0]
                exchange = message, pair.relay.answer_to(message)
                if not (alike := [r for r in alike if exchange in r.exchanges[step : step + 1]]):
                    return None
                step += 1
            return (
                None
                if pair.relay.is_overdue()
                else (alike[0].results, pair.relay.loading or Loading())
            )
