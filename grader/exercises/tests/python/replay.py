"""Spares a hand-in the start of pytest if it answers exactly as the model solution does.

pytest learns nothing of a program but its answers. If they are the model's, byte for byte, so are
the verdicts. At the first other answer the attempt is dropped, and pytest runs as usual.
"""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from grader.exercises.tests.engine import Work
from grader.exercises.tests.python.pair import Pair, Suite
from grader.exercises.tests.python.plan import Part
from grader.exercises.tests.python.relay import Exchange, Loading
from grader.exercises.tests.records import TestResult, Verdict

_SECONDS = 0.2
"""For a whole replay. On a slower suite it would gain little, and a failed one would cost much."""
_MAX_EXCHANGES, _MAX_BYTES = 2000, 1 << 20
_MAY_TIME_IT = re.compile(rb"^\s*(?:import|from) .*(?:time|resource|signal)", re.MULTILINE)


@dataclass(frozen=True)
class Recording:
    """The model's conversation with one part of the tests, all of which it has passed."""

    suite: Suite
    part: Part
    exchanges: Sequence[Exchange]
    results: Sequence[TestResult]

    def replay(self, work: Work) -> Loading | None:
        """None unless every answer is the model's."""
        seconds = min(_SECONDS, self.part.seconds, *(test.seconds for test in self.part.tests))
        with closing(Pair(self.suite, work, (), self.part, has_examiner=False)) as pair:
            if pair.relay.is_answered_alike(self.exchanges, seconds):
                return pair.relay.loading or Loading()
        return None


def record(suite: Suite, part: Part, model: Work) -> Recording | None:
    """None if the tests may judge more than the answers, or the conversation does not repeat."""
    if suite.reads_sources or any(map(_MAY_TIME_IT.search, suite.sources.values())):
        return None
    files = list(dict.fromkeys(test.file for test in part.tests))
    exchanges, results = list[Exchange](), []
    with closing(Pair(suite, model, files, part, part.tests)) as pair:
        pair.relay.exchanges = exchanges
        if pair.collect(_SECONDS, _MAX_EXCHANGES)[1]["event"] != "collected":
            return None
        for test in part.tests:
            event = pair.next_event(_SECONDS, _MAX_EXCHANGES - len(exchanges))
            results.append(result := pair.result(test.name, event["record"]))
            if event["event"] != "result" or result.verdict is not Verdict.PASSED:
                return None
    recording = Recording(suite, part, exchanges, results)
    size = sum(len(message) + len(answer) for message, answer in exchanges)
    return recording if size <= _MAX_BYTES and recording.replay(model) else None
