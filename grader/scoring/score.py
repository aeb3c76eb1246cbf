"""Points. Everything is a fraction until the one rounding at the end."""

import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from grader.config.settings import Scoring
from grader.model.attempt import Attempt
from grader.model.result import Result, Status
from grader.model.run import Ending
from grader.model.terms import Terms
from grader.scoring.conformance import first_departure


def points(attempt: Attempt, scoring: Scoring) -> Fraction:
    if attempt.run.ending is not Ending.RETURNED or not attempt.explored:
        return Fraction(0)
    marked = bool(scoring.marks) and first_departure(attempt.maze.grid, attempt.run) is None
    share = _share(scoring, attempt.map_correct, attempt.first_excess_walk is None, marked)
    return attempt.maze.points * share


def total(points: Iterable[Fraction]) -> float:
    return _rounded(sum(points, Fraction(0)))


def with_terms(result: Result, terms: Terms, scoring: Scoring) -> Result:
    """Applies late penalty and override. A TA's override also grades what the grader could not."""
    if terms.override is not None:
        score, status = _rounded(_exact(terms.override)), Status.GRADED
    elif result.earned is not None:
        score = _rounded(_exact(result.earned) * (1 - _exact(terms.late_penalty) / 100))
        status = result.status
    else:
        return replace(result, terms=terms)
    passed = score >= scoring.pass_mark
    return replace(result, terms=terms, score=score, status=status, passed=passed)


@lru_cache(maxsize=64)
def _share(scoring: Scoring, *earned: bool) -> Fraction:
    parts = [_exact(part) for part in (scoring.map, scoring.rule, scoring.marks)]
    won = [part for part, is_earned in zip(parts, earned, strict=True) if is_earned]
    return sum(won, Fraction(0)) / sum(parts)


def _exact(number: float) -> Fraction:
    """The decimal that was written, not the nearest binary fraction."""
    return Fraction(str(number))


def _rounded(score: Fraction) -> float:
    """Half up, to two decimals."""
    return math.floor(score * 100 + Fraction(1, 2)) / 100
