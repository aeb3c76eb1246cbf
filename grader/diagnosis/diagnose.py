"""Turns a hand-in's runs into ranked findings and a counter-example."""

from collections.abc import Sequence
from dataclasses import replace

from grader.diagnosis.clue import PROBE_NAME, Clue, area, first_clue, has_failed
from grader.diagnosis.counter_example import smallest_failure
from grader.diagnosis.hidden import hidden_failure
from grader.diagnosis.probes import Probe, Prober, is_costly, is_slow, small_mazes
from grader.diagnosis.ranking import Ranked, rank
from grader.diagnosis.remarks import leaked_state, method_finding
from grader.messages import message
from grader.model.attempt import Attempt, Verdict
from grader.model.finding import CounterExample, Diagnosis, Finding, Severity

_ENOUGH_FAILURES = 2
_SMALL_AREA = 450


def diagnose(
    attempts: Sequence[Attempt],
    second_call: Attempt | None,
    probe: Probe,
    *,
    marks_count: bool = False,
) -> Diagnosis:
    """`marks_count` says that the course gives points for following the sheet's method.

    Hidden runs decide whether to probe, and reach the result through `hidden_failure` alone.
    """
    ran = [attempt for attempt in attempts if attempt.verdict is not Verdict.NOT_RUN]
    public = [attempt for attempt in ran if not attempt.maze.hidden]
    hidden = [attempt for attempt in ran if attempt.maze.hidden]
    prober = Prober(probe, public)
    shown = public + _more_evidence(public, hidden, prober)

    findings: list[Finding | None] = []
    counter_example = None
    if ranking := rank(shown, prober):
        smallest = smallest_failure(ranking[0].cause, prober)
        counter_example = CounterExample(smallest.attempt, smallest.step, smallest.message)
        findings += [_finding(ranked, public, smallest) for ranked in ranking]
    findings += [
        hidden_failure(hidden, shown),
        leaked_state(second_call, public),
        method_finding(public, [ranked.cause for ranked in ranking], marks_count=marks_count),
    ]
    in_order = sorted(filter(None, findings), key=lambda f: f.severity is Severity.REMARK)
    return Diagnosis(tuple(in_order), counter_example)


def _more_evidence(public: list[Attempt], hidden: list[Attempt], prober: Prober) -> list[Attempt]:
    """Runs the pool where too few small public mazes show the failure."""
    failed = [attempt for attempt in public if has_failed(attempt)]
    if failed and all(map(is_costly, failed)):
        return []
    if not failed and all(is_slow(attempt) for attempt in hidden if has_failed(attempt)):
        return []
    missing = _ENOUGH_FAILURES - sum(area(attempt) <= _SMALL_AREA for attempt in failed)
    probes = []
    for grid in small_mazes():
        if missing <= 0 or (attempt := prober.run(grid)) is None:
            break
        if attempt.maze.name == PROBE_NAME:
            probes.append(attempt)
            missing -= has_failed(attempt)
    return probes


def _finding(ranked: Ranked, public: list[Attempt], smallest: Clue) -> Finding | None:
    """A finding points only to runs that the student gets to see."""
    cause = ranked.cause
    clue: Clue | None = cause.clue
    if cause.clue.attempt.maze.name == PROBE_NAME:
        clue = first_clue(cause.on, [*public, smallest.attempt])
    if clue is None:
        return None
    finding = clue.finding()
    return replace(finding, hint=message("findings.hint_symptom")) if ranked.is_symptom else finding
