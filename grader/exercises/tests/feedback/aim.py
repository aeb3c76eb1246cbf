"""Chooses what the next edits of a version aim at: which failing cases, and which lines."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from grader.exercises.tests.feedback.screens import Marks, Screen
from grader.model.hand_in import Files
from grader.model.run import Location

_FIRST_CASES, _SECOND_CASES = 2, 5


class Spectrum:
    """A line's weight, by the runs that it was a part of."""

    RAN = 0.35
    ONLY_FAILING = 0.65  # Added, as far as passing runs leave it out.
    LAST = 0.3  # Added, if the first failing run ended on it.
    THREW = 0.8  # Added, if that was by an error.
    BESIDE = 0.15  # It has not run, but stands among lines that have.


@dataclass(frozen=True)
class Aim:
    samples: list[list[int]]
    """Of cases. An edit has to help on each in turn, and the last has them all."""
    suspects: dict[Location, float]
    """Empty if the screen cannot tell which lines have run."""


def aim_of(screen: Screen, files: Files, marks: Marks) -> Aim:
    """At the group of cases that fails with the fewest lines, so a helper comes before its user."""
    runs, cases = screen.observe(files), range(len(marks))
    lines = [run.lines for run in runs] or [()] * len(marks)
    reach = {group: set[Location]() for group in screen.groups}
    for group, ran in zip(screen.groups, lines, strict=True):
        reach[group].update(ran)
    aim = min((screen.groups[i] for i in cases if marks[i] < 1), key=lambda g: len(reach[g]))
    failing = [i for i in cases if marks[i] < 1 and screen.groups[i] == aim]
    passing = [i for i in cases if marks[i] == 1 and screen.groups[i] == aim]
    samples = [failing[:1], list(cases)]
    if screen.batch > 1:
        first = [failing[0], *failing[:0:-1]][:_FIRST_CASES]
        samples[:1] = first, sorted({*first, *_spread(failing), *_spread(passing)})
    if not lines[failing[0]]:
        return Aim(samples, {})
    suspects = _spectrum([lines[i] for i in failing], [lines[i] for i in cases if marks[i] == 1])
    has_thrown = runs[failing[0]].answers[-1].error
    suspects[lines[failing[0]][-1]] += Spectrum.THREW if has_thrown else Spectrum.LAST
    return Aim(samples, suspects)


def _spread(cases: list[int]) -> list[int]:
    return cases[:: max(len(cases) // _SECOND_CASES, 1)][:_SECOND_CASES]


def _spectrum(
    failing: Sequence[Sequence[Location]], passing: Sequence[Sequence[Location]]
) -> dict[Location, float]:
    failed, passed = (Counter(at for run in runs for at in run) for runs in (failing, passing))
    ochiai = {at: n / math.sqrt(len(failing) * (n + passed[at])) for at, n in failed.items()}
    top = max(ochiai.values())
    near = (Location(at.path, at.line + by) for at in failed for by in (-1, 1, 2) if at.line > -by)
    return dict.fromkeys(near, Spectrum.BESIDE) | {
        at: Spectrum.RAN + Spectrum.ONLY_FAILING * score / top for at, score in ochiai.items()
    }
