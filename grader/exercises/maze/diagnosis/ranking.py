"""Gathers the causes and the plain facts of a set of runs, and puts them in order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag
from typing import NamedTuple

from grader.exercises.maze.diagnosis.facts import fact_code, facts_by_frequency, plain_fact
from grader.exercises.maze.diagnosis.lines.bearings import Bearings
from grader.exercises.maze.diagnosis.lines.inquiry import Inquiry
from grader.exercises.maze.diagnosis.map.detect import (
    exact_map_cause,
    gap_cause,
    other_map_cause,
    shared_row_cause,
)
from grader.exercises.maze.diagnosis.map.proportions import (
    proportions_cause,
    size_limit_cause,
    small_array_cause,
)
from grader.exercises.maze.diagnosis.mistake import Cause, Mistake, cause_of, has_failed
from grader.exercises.maze.diagnosis.probes import Prober
from grader.exercises.maze.diagnosis.tracing import Area
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.exercises.maze.diagnosis.walk.detect import WALK_SYMPTOMS, dead_end_cause, walk_cause
from grader.exercises.maze.diagnosis.walk.patterns import step_cap_cause, unfinished_cause
from grader.exercises.maze.diagnosis.walk.rule_slips import walk_went_wrong
from grader.exercises.maze.model.attempt import Attempt, Verdict


class Part(Flag):
    MAP = 1
    WALK = 2
    BOTH = 3


class _Runs(NamedTuple):
    attempts: Sequence[Attempt]
    prober: Prober
    inquiry: Inquiry
    walk_is_faulty: bool


class _Rule(NamedTuple):
    explains: Part
    unless: Part
    """It is passed over once one of these is explained."""
    find: Callable[[_Runs], Cause | None]
    also_if_lost: bool = False


PRECEDENCE = (
    _Rule(Part.BOTH, Part.BOTH, lambda runs: other_map_cause(runs.attempts)),
    _Rule(Part.BOTH, Part.BOTH, lambda runs: _own_maze(runs)),
    _Rule(Part.BOTH, Part.BOTH, lambda runs: shared_row_cause(runs.attempts)),
    _Rule(Part.BOTH, Part.BOTH, lambda runs: dead_end_cause(runs.attempts)),
    _Rule(Part.MAP, Part.MAP, lambda runs: exact_map_cause(runs.attempts), also_if_lost=True),
    _Rule(Part.MAP, Part.MAP, lambda runs: size_limit_cause(runs.attempts)),
    _Rule(Part.MAP, Part.MAP, lambda runs: small_array_cause(runs.attempts, runs.prober)),
    _Rule(Part.WALK, Part.WALK, lambda runs: step_cap_cause(runs.attempts)),
    _Rule(Part.WALK, Part.WALK, lambda runs: walk_cause(runs.attempts), also_if_lost=True),
    _Rule(Part.MAP, Part.BOTH, lambda runs: proportions_cause(runs.attempts, runs.prober)),
    _Rule(Part.WALK, Part.BOTH, lambda runs: unfinished_cause(runs.attempts)),
    _Rule(Part.MAP, Part.MAP, lambda runs: _gaps(runs), also_if_lost=True),
)
"""The named causes, the surest evidence first."""


@dataclass(frozen=True)
class Ranked:
    """A cause in the order of findings."""

    cause: Cause
    is_symptom: bool = False
    fault: str = ""
    """The kind of fault in position or heading, if the trace has shown one."""


def rank(attempts: Sequence[Attempt], prober: Prober, inquiry: Inquiry) -> list[Ranked]:
    """What fails every run, a lost position, the named causes, their symptoms, other facts.

    Empty only if no attempt failed.
    """
    failed = [attempt for attempt in attempts if has_failed(attempt)]
    if not failed:
        return []
    lost = _lost_bearings(failed, inquiry)
    diagnosed = [*lost, *map(Ranked, _causes(attempts, prober, inquiry, bool(lost)))]
    causes = [ranked.cause for ranked in diagnosed]
    named = {cause.mistake.code for cause in causes}
    explained = {code for cause in causes for code in cause.explains}
    everywhere, symptoms, rest = [], [], []
    for count, attempt in facts_by_frequency(failed):
        fact = Cause(plain_fact(attempt), plain_fact)
        if fact.mistake.code in named:
            continue
        if fact.mistake.code == "wrong_map" and not lost and (own := _despite(causes, failed)):
            rest.append(Ranked(Cause(plain_fact(own), _map_after_a_right_walk)))
        elif fact.mistake.code in explained:
            if not any(_says_the_same(cause, fact) for cause in causes):
                symptoms.append(Ranked(fact, is_symptom=True))
        elif count == len(attempts):
            everywhere.append(Ranked(fact))
        else:
            rest.append(Ranked(fact))
    if any(symptom.cause.mistake.code == "stopped_early" for symptom in symptoms):
        # That a map lacks what was never reached goes without saying.
        symptoms = [symptom for symptom in symptoms if symptom.cause.mistake.code != "wrong_map"]
    ranking = [*everywhere, *diagnosed, *symptoms, *rest]
    first, *others = ranking
    if first.cause.mistake.entry == "missing_cells_start" and any(map(walk_went_wrong, failed)):
        # A right walk might have come back to the start, and have drawn it then.
        walking = [each for each in others if not each.is_symptom][:1]
        return [*walking, *(each for each in ranking if each not in walking)]
    return ranking


def earliest_first(ranking: list[Ranked], shown: Mistake) -> tuple[list[Ranked], Mistake]:
    """`shown` is the first one's. A cause that goes wrong earlier in that run takes the lead."""
    first = ranking[0]
    for other in ranking[1:]:
        mistake = None if other.is_symptom else other.cause.on(shown.attempt)
        # A plain fact, such as a third walk, may still follow from the cause that leads.
        if (
            mistake
            and other.cause.explains
            and mistake.step is not None
            and (shown.step is None or mistake.step < shown.step)
        ):
            first, shown = other, mistake
    return [first, *(each for each in ranking if each is not first)], shown


def _map_after_a_right_walk(attempt: Attempt) -> Mistake | None:
    is_so = attempt.verdict is Verdict.WRONG_MAP and attempt.first_excess_walk is None
    has_seen_all = is_so and attempt.maze.grid.open_cells.issubset(cells_stood_on(attempt))
    return plain_fact(attempt) if has_seen_all else None


def _despite(causes: Sequence[Cause], failed: Sequence[Attempt]) -> Attempt | None:
    """A run whose map is wrong in a way that the walk, the only named cause, cannot explain."""
    if not causes or any(cause.explains != WALK_SYMPTOMS for cause in causes):
        return None
    spared = (attempt for attempt in failed if not any(cause.on(attempt) for cause in causes))
    return next(filter(_map_after_a_right_walk, spared), None)


def _lost_bearings(failed: Sequence[Attempt], inquiry: Inquiry) -> list[Ranked]:
    """An Explorer that goes by its own memory also walks wrongly once its position is wrong."""
    explains = frozenset({"wrong_map", "crash"})
    if not inquiry.slip(Area.WALK):
        explains |= WALK_SYMPTOMS | {"recursion"}
    causes = ((cause_of(Bearings(f).mistake, failed, explains), f) for f in inquiry.position_faults)
    return [Ranked(cause, fault=faults.kind) for cause, faults in causes if cause]


def _causes(
    attempts: Sequence[Attempt], prober: Prober, inquiry: Inquiry, is_lost: bool
) -> list[Cause]:
    """By `PRECEDENCE`. After a lost position, a second slip shows in the marks, or on mazes where
    the position stays right."""
    bearings = list(map(Bearings, inquiry.position_faults)) if is_lost else []
    spared = [a for a in attempts if all(each.is_sure(a, a.walks + 1) for each in bearings)]
    found: dict[Part, Cause] = {}
    for part, unless, find, also_if_lost in PRECEDENCE:
        if any(each & unless for each in found):
            continue
        if is_lost and not (also_if_lost and (part is Part.MAP or inquiry.slip(Area.WALK))):
            continue
        runs = _Runs(spared if part is Part.MAP else attempts, prober, inquiry, Part.WALK in found)
        if cause := find(runs):
            found[part] = cause
    return [found[part] for part in sorted(found, key=lambda part: part.value, reverse=is_lost)]


def _own_maze(runs: _Runs) -> Cause | None:
    def detector(attempt: Attempt) -> Mistake | None:
        return None if attempt.run.events else Mistake("dummy_maze", attempt, "own")

    failed = list(filter(has_failed, runs.attempts))
    is_so = runs.inquiry.walks_elsewhere and all(map(detector, failed))
    return cause_of(detector, failed, map(fact_code, failed)) if is_so else None


def _gaps(runs: _Runs) -> Cause | None:
    unexplored = any(attempt.verdict is Verdict.UNEXPLORED for attempt in runs.attempts)
    return gap_cause(runs.attempts, walk_is_faulty=runs.walk_is_faulty or unexplored)


def _says_the_same(cause: Cause, fact: Cause) -> bool:
    """A named mistake in a map needs no "the map is wrong" after it, and so on."""
    one, other = cause.mistake, fact.mistake
    if other.code in ("wrong_map", "never_walks"):
        return one.attempt.verdict is other.attempt.verdict
    if other.code == "stopped_early" and "missed" in one.params:
        return True
    same_moment = one.attempt is other.attempt and one.step == other.step
    return same_moment or (bool(other.location) and one.location == other.location)
