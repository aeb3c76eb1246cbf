"""A test's time: from what the model needs, and less for a program that keeps hanging."""

from dataclasses import dataclass

from grader.exercises.tests.records import Verdict

MODEL_SECONDS = 60
"""The most that the model may take for one test."""
FULL_TIME_OUTS = 5
"""After so many, a program's further tests get a quarter of their time."""
MAX_STOPS = 100
"""After so many tests have had to be stopped, the rest are not run."""
_FACTOR, _SHORTENING = 10, 4


def seconds_for(models_seconds: float, floor: float) -> float:
    """In coarse steps, so that the limit is the same from one measurement to the next."""
    return doubled(floor, _FACTOR * models_seconds)


def doubled(number: float, at_least: float) -> float:
    while number < at_least:
        number *= 2
    return float(number)


@dataclass
class Stops:
    """The tests of one program that had to be stopped."""

    count: int = 0
    time_outs: int = 0

    @property
    def are_too_many(self) -> bool:
        return self.count >= MAX_STOPS

    def note(self, verdict: Verdict) -> None:
        self.count += 1
        self.time_outs += verdict is Verdict.TIME_LIMIT

    def allowed(self, seconds: float) -> float:
        return seconds / _SHORTENING if self.time_outs >= FULL_TIME_OUTS else seconds
