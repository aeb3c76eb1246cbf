"""Turns a hand-in's runs into ranked findings, their places and a counter-example."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from grader.config.settings import Scoring
from grader.exercises.maze.diagnosis.lines.bearings import position_slip
from grader.exercises.maze.diagnosis.lines.inquiry import Inquiry, Tracer, worth_tracing
from grader.exercises.maze.diagnosis.lines.replay import trace_for_replay
from grader.exercises.maze.diagnosis.locating import (
    areas_of,
    first_wrong_steps,
    located,
    suspect_lines,
)
from grader.exercises.maze.diagnosis.mistake import (
    PROBE_NAME,
    SMALL_AREA,
    Mistake,
    area,
    first_mistake,
    has_failed,
)
from grader.exercises.maze.diagnosis.probes import (
    Probe,
    Prober,
    is_costly,
    is_slow,
    small_mazes,
    smallest_failure,
)
from grader.exercises.maze.diagnosis.ranking import Ranked, earliest_first, rank
from grader.exercises.maze.diagnosis.remarks import hidden_failure, leaked_state, method_finding
from grader.exercises.maze.diagnosis.tracing import Area, TracedSlip
from grader.exercises.maze.languages.python.guest.entry import METHOD_NAMES
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.evidence import CounterExample, Diagnosis
from grader.languages.causes import with_usual_slip
from grader.messages import message
from grader.model.finding import Severity
from grader.model.fix import Fixed
from grader.model.hand_in import Files
from grader.model.run import Location

_ENOUGH_FAILURES = 2
_MAX_SUSPECTS = 30


Fixer = Callable[[Attempt, Sequence[Location]], Fixed | None]
"""Tries edits at the suspect lines, the likeliest first, that would mend the attempt."""


def diagnose(
    attempts: Sequence[Attempt],
    second_call: Attempt | None,
    probe: Probe,
    trace: Tracer = lambda attempt: None,
    fixer: Fixer = lambda attempt, suspects: None,
    scoring: Scoring = Scoring(),  # noqa: B008
    files: Files = (),
) -> Diagnosis:
    """Hidden runs decide whether to probe, and reach the findings by `hidden_failure` alone."""
    ran = [attempt for attempt in attempts if attempt.verdict is not Verdict.NOT_RUN]
    public = [attempt for attempt in ran if not attempt.maze.hidden]
    hidden = [attempt for attempt in ran if attempt.maze.hidden]
    prober, trace = Prober(probe, public), cache(trace)
    shown = public + _more_evidence(public, hidden, prober)
    inquiry = Inquiry(map(trace, worth_tracing(shown)))

    diagnosis = Diagnosis()
    if ranking := rank(shown, prober, inquiry):
        ranking, smallest = earliest_first(ranking, smallest_failure(ranking[0].cause, prober))
        inquiry = _beginning_with(smallest.attempt, inquiry, trace)
        if (other := _first_with_lines(ranking, inquiry)) is not ranking[0]:
            ranking = [other, *(each for each in ranking if each is not other)]
            smallest = smallest_failure(other.cause, prober)
            inquiry = _beginning_with(smallest.attempt, inquiry, trace)
        diagnosis = _explain(ranking, public, smallest, inquiry, fixer, files)
    causes = [ranked.cause for ranked in ranking]
    findings = [
        *diagnosis.findings,
        hidden_failure(hidden, shown, causes, scoring),
        leaked_state(second_call, public),
        method_finding(public, causes, marks_count=scoring.marks > 0),
    ]
    in_order = sorted(filter(None, findings), key=lambda f: f.severity is Severity.REMARK)
    return replace(diagnosis, findings=tuple(in_order), wrong_steps=first_wrong_steps(ran, inquiry))


def _beginning_with(attempt: Attempt, inquiry: Inquiry, trace: Tracer) -> Inquiry:
    traced = trace(attempt) if worth_tracing([attempt]) else None
    if traced and inquiry.executions[:1] != [traced]:
        return Inquiry([traced, *inquiry.executions], inquiry.reckoning)
    return inquiry


def _first_with_lines(ranking: list[Ranked], inquiry: Inquiry) -> Ranked:
    """A mistake that the student can look up leads before one that has no place."""
    if ranking[0].cause.mistake.location or (
        not areas_of(ranking[0].cause.mistake) and not ranking[0].fault
    ):
        return ranking[0]
    pairs = zip(ranking, _slips(ranking, inquiry), strict=True)
    return next((ranked for ranked, slip in pairs if slip and not slip.is_a_guess), ranking[0])


def _more_evidence(public: list[Attempt], hidden: list[Attempt], prober: Prober) -> list[Attempt]:
    """Runs the pool where too few small public mazes show the failure."""
    failed = [attempt for attempt in public if has_failed(attempt)]
    if failed and all(map(is_costly, failed)):
        return []
    if not failed and all(is_slow(attempt) for attempt in hidden if has_failed(attempt)):
        return []
    missing = _ENOUGH_FAILURES - sum(area(attempt) <= SMALL_AREA for attempt in failed)
    probes = []
    for grid in small_mazes():
        if missing <= 0 or (attempt := prober.run(grid)) is None:
            break
        if attempt.maze.name == PROBE_NAME:
            probes.append(attempt)
            missing -= has_failed(attempt)
    return probes


def _explain(
    ranking: list[Ranked],
    public: list[Attempt],
    smallest: Mistake,
    inquiry: Inquiry,
    fixer: Fixer,
    files: Files,
) -> Diagnosis:
    slips = _slips(ranking, inquiry)
    lead = smallest.finding()
    named = with_usual_slip(lead, files)
    first = [line for place in named.places for line in place.locations]
    suspects = dict.fromkeys([*first, *suspect_lines(lead, slips[0])])
    fixed = fixer(smallest.attempt, list(suspects)[:_MAX_SUSPECTS])
    is_proof = fixed is not None and len(fixed.lines) == 1
    placed = located(named, None if first else slips[0], fixed.lines if fixed else ())
    # A slip that raises no error is named only where the places point to it, if there are any.
    unanswered = METHOD_NAMES if lead.code == "no_string" else ()
    nodes = (node for each in inquiry.executions[:1] for node in each.nodes if not placed.places)
    ran = {Location(node.statement.path, node.statement.line) for node in nodes}
    findings = [placed if first else with_usual_slip(placed, files, ran, unanswered)]
    for ranked, slip in zip(ranking[1:], slips[1:], strict=True):
        # A finding points only to runs that the student gets to see.
        traced = [slip.span.execution.attempt] if slip else []
        seen = [a for a in traced if a in public or a is smallest.attempt] or [
            ranked.cause.mistake.attempt
        ]
        candidates = [
            *(a for a in seen if a.maze.name != PROBE_NAME or a is smallest.attempt),
            *public,
        ]
        if (mistake := first_mistake(ranked.cause.on, candidates)) is None:
            continue
        if ranked.is_symptom or is_proof:
            findings.append(replace(mistake.finding(), hint=message("findings.hint_symptom")))
        else:
            named = with_usual_slip(mistake.finding(), files)
            findings.append(named if named.places else with_usual_slip(located(named, slip), files))
    trace = None
    for execution in inquiry.executions[:1]:
        if execution.attempt is smallest.attempt:
            is_shifted = any(each.kind == "start_position" for each in inquiry.position_faults)
            accused = [line for place in findings[0].places for line in place.locations]
            trace = trace_for_replay(
                inquiry.reckoning, execution, accused, origin_is_wrong=is_shifted
            )
    drawn_at = (
        slips[0].step
        if slips[0] and trace and slips[0].span.execution.attempt is smallest.attempt
        else None
    )
    example = CounterExample(
        smallest.attempt, smallest.step if drawn_at is None else drawn_at, trace
    )
    return Diagnosis(tuple(findings), example, suggested_fix=fixed.fix if fixed else None)


def _slips(ranking: list[Ranked], inquiry: Inquiry) -> list[TracedSlip | None]:
    """For each finding. A slip belongs to the first finding that it can account for."""
    of_position = {faults.kind: position_slip(faults) for faults in inquiry.position_faults}
    taken: set[Area] = set()
    slips: list[TracedSlip | None] = []
    for ranked in ranking:
        areas = [] if ranked.is_symptom or ranked.fault else areas_of(ranked.cause.mistake)
        found = (inquiry.slip(each) for each in areas if each not in taken)
        slips.append(slip := of_position.get(ranked.fault) or next(filter(None, found), None))
        taken |= {slip.area} if slip else set()
    return slips
