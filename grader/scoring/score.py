"""Points. Everything is a fraction until the one rounding at the end.

points = (the tasks' share + criteria) x (1 - late penalty) - deductions + adjust, not below 0
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from grader.config.settings import Scoring
from grader.messages import Message, message
from grader.model.result import MAX_SCORE, TASKS_LABEL, Result, Status, points_to_pass
from grader.model.terms import Ledger, LedgerLine, Member, Terms

_Entry = tuple[Message, Fraction | None, float | None]
"""A line of the ledger before it is rounded for showing."""


def total(points: Iterable[Fraction]) -> float:
    return _rounded(sum(points, Fraction(0)))


def with_terms(result: Result, terms: Terms, scoring: Scoring) -> Result:
    """Applies people's decisions to a result as grading left it.

    A TA's override also grades what the grader could not.
    """
    score, status = None, result.status
    if terms.override is not None:
        score, status = _rounded(_exact(terms.override)), Status.GRADED
    elif result.earned is not None:
        score = _rounded(_exact(result.earned) * (1 - _exact(terms.late_penalty) / 100))
    ledger = _draw_up(_earned(result, terms, scoring), result.label, terms, scoring)
    if any((each or 0) > ledger.max_points for each in (ledger.points, *ledger.member_points)):
        above = () if terms.reviewed else (message("marking.above_maximum"),)
        terms = replace(terms, flags=terms.flags + above)
    digest = terms.upload_digest or result.digest
    if not terms.is_settled and _has_time_of_earlier_sources(result, digest, terms.submitted):
        terms = replace(terms, flags=(*terms.flags, message("course.same_time")))
    findings = result.findings
    if terms.is_settled:
        findings = tuple(replace(f, needs_a_look=False) if f.needs_a_look else f for f in findings)
    return replace(
        result,
        terms=terms,
        score=score,
        status=status,
        passed=_passes(ledger.points, scoring),
        ledger=ledger,
        findings=findings,
        digest=digest,
    )


def _has_time_of_earlier_sources(result: Result, digest: str, submitted: str) -> bool:
    """Then the roster is older than the download, and cannot tell how late the new ones are."""
    others = (entry for entry in reversed(result.history) if entry.digest not in (digest, ""))
    earlier = next(others, None)
    return bool(earlier and submitted and earlier.submitted == submitted)


def _passes(points: float | None, scoring: Scoring) -> bool | None:
    """Compares the two numbers that a page shows."""
    if points is None or not scoring.pass_mark:
        return None
    return points >= points_to_pass(scoring.pass_mark, scoring.points)


def _earned(result: Result, terms: Terms, scoring: Scoring) -> Fraction | None:
    """A scale of the course's own starts from the unrounded total, so that it is rounded once.

    On the default scale the points have to equal the score, which starts from `earned`.
    """
    if result.earned is None:
        return None
    is_default = (scoring.points, scoring.round_to, terms.criteria) == (MAX_SCORE, 0.01, ())
    return Fraction(("" if is_default else result.earned_exactly) or str(result.earned))


def _draw_up(earned: Fraction | None, label: Message, terms: Terms, scoring: Scoring) -> Ledger:
    """`earned` is the automatic score out of 100."""
    entries = [*_work(earned, label, terms, scoring), *_adjustments(terms)]
    total = None
    if all(points is not None for _, points, _ in entries):
        if _sum(entries) < 0:
            entries.append((message("course.not_below_zero"), -_sum(entries), None))
        total = _sum(entries)
    points = None if total is None else _rounded(total, scoring.round_to)
    kept = terms.at_least
    if points is not None and kept is not None and points < kept:
        entries.append((message("marking.kept"), _exact(kept) - _sum(entries), None))
        total, points = _exact(kept), kept
    lines = tuple(
        LedgerLine(label, None if value is None else _rounded(value), most)
        for label, value, most in entries
    )
    members = tuple(_member_points(each, total, points, terms, scoring) for each in terms.members)
    return Ledger(points, scoring.points, lines, members)


def _work(earned: Fraction | None, label: Message, terms: Terms, scoring: Scoring) -> list[_Entry]:
    if terms.override is not None:
        return [(message("marking.override"), _scaled(terms.override, scoring), scoring.points)]
    share = _exact(scoring.points) - sum(_exact(each.max_points) for each in terms.criteria)
    automatic = None if earned is None else earned * share / MAX_SCORE
    entries: list[_Entry] = [(label, automatic, float(share))]
    if not share and label.key == TASKS_LABEL:
        entries.clear()  # People alone mark this sheet.
    for each in terms.criteria:
        given = None if each.points is None else _exact(each.points)
        entries.append((message("marking.text", text=each.name), given, each.max_points))
    if terms.late_penalty:
        label = message("marking.late_penalty", percent=f"{terms.late_penalty:g}")
        entries.append((label, -_sum(entries) * _exact(terms.late_penalty) / 100, None))
    return entries


def _adjustments(terms: Terms) -> Iterator[_Entry]:
    for deduction in terms.deductions:
        yield message("marking.text", text=deduction.text), -_exact(deduction.points), None
    if terms.adjust:
        yield message("marking.adjust"), _exact(terms.adjust), None


def _member_points(
    member: Member, total: Fraction | None, points: float | None, terms: Terms, scoring: Scoring
) -> float | None:
    if member.override is not None:
        total = _scaled(member.override, scoring) + _sum(list(_adjustments(terms)))
    if total is not None and (member.override is not None or member.adjust):
        own = max(total, Fraction(0)) + _exact(member.adjust)
        points = _rounded(max(own, Fraction(0)), scoring.round_to)
    return None if points is None else max(points, member.at_least or 0)


def _scaled(score: float, scoring: Scoring) -> Fraction:
    return _exact(score) * _exact(scoring.points) / MAX_SCORE


def _sum(entries: list[_Entry]) -> Fraction:
    return sum((points for _, points, _ in entries if points), Fraction(0))


@lru_cache(maxsize=4096)
def _exact(number: float) -> Fraction:
    """The decimal that was written, not the nearest binary fraction."""
    return Fraction(str(number))


def _rounded(value: Fraction, step: float = 0.01) -> float:
    """Half up."""
    return float(math.floor(value / _exact(step) + Fraction(1, 2)) * _exact(step))
