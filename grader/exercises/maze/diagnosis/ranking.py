"""Gathers the causes and the plain facts of a set of runs, and puts them in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.exercises.maze.diagnosis.clue import Cause, cause_of, has_failed
from grader.exercises.maze.diagnosis.facts import facts_by_frequency, plain_fact
from grader.exercises.maze.diagnosis.lines.bearings import Bearings
from grader.exercises.maze.diagnosis.lines.inquiry import Inquiry
from grader.exercises.maze.diagnosis.lines.slip import Area
from grader.exercises.maze.diagnosis.map.detect import exact_map_cause, gap_cause, shared_row_cause
from grader.exercises.maze.diagnosis.map.other_maps import other_map_cause
from grader.exercises.maze.diagnosis.map.proportions import (
    proportions_cause,
    size_limit_cause,
    small_array_cause,
)
from grader.exercises.maze.diagnosis.probes import Prober
from grader.exercises.maze.diagnosis.walk.detect import WALK_SYMPTOMS, dead_end_cause, walk_cause
from grader.exercises.maze.diagnosis.walk.endings import step_cap_cause, unfinished_cause
from grader.exercises.maze.model.attempt import Attempt, Verdict


@dataclass(frozen=True)
class Ranked:
    cause: Cause
    is_symptom: bool = False
    fault: str = ""
    """The kind of fault in position or heading, if the trace has shown one."""


def rank(attempts: Sequence[Attempt], prober: Prober, inquiry: Inquiry) -> list[Ranked]:
    """The likely cause first. Empty only if no attempt failed."""
    failed = [attempt for attempt in attempts if has_failed(attempt)]
    if not failed:
        return []
    lost = _lost_bearings(failed, inquiry)
    others = _beside_the_bearings(attempts, inquiry) if lost else _causes(attempts, prober)
    diagnosed = [*lost, *(Ranked(cause) for cause in others if cause)]
    causes = [ranked.cause for ranked in diagnosed]
    named = {cause.clue.code for cause in causes}
    explained = {code for cause in causes for code in cause.explains}
    everywhere, symptoms, rest = [], [], []
    for count, attempt in facts_by_frequency(failed):
        fact = Cause(plain_fact(attempt), plain_fact)
        if fact.clue.code in named:
            continue
        if fact.clue.code in explained:
            if not any(_says_the_same(cause, fact) for cause in causes):
                symptoms.append(Ranked(fact, is_symptom=True))
        elif count == len(attempts):
            everywhere.append(Ranked(fact))
        else:
            rest.append(Ranked(fact))
    if any(symptom.cause.clue.code == "stopped_early" for symptom in symptoms):
        # That a map lacks what was never reached goes without saying.
        symptoms = [symptom for symptom in symptoms if symptom.cause.clue.code != "wrong_map"]
    return [*everywhere, *diagnosed, *symptoms, *rest]


def _lost_bearings(failed: Sequence[Attempt], inquiry: Inquiry) -> list[Ranked]:
    """An Explorer that goes by its own memory also walks wrongly once its position is wrong."""
    explains = frozenset({"wrong_map", "crash"})
    if not inquiry.slip(Area.WALK):
        explains |= WALK_SYMPTOMS | {"recursion"}
    causes = ((cause_of(Bearings(f).clue, failed, explains), f) for f in inquiry.position_faults)
    return [Ranked(cause, fault=faults.kind) for cause, faults in causes if cause]


def _beside_the_bearings(attempts: Sequence[Attempt], inquiry: Inquiry) -> list[Cause | None]:
    """A second slip shows in the marks, or on mazes where the position stays right."""
    bearings = list(map(Bearings, inquiry.position_faults))
    spared = [a for a in attempts if all(each.is_sure(a, a.walks + 1) for each in bearings)]
    walk = walk_cause(attempts) if inquiry.slip(Area.WALK) else None
    return [walk, exact_map_cause(spared) or _in_the_drawing(spared, walk)]


def _causes(attempts: Sequence[Attempt], prober: Prober) -> list[Cause | None]:
    """Surer evidence is asked first, and what explains everything ends the search."""
    if cause := other_map_cause(attempts) or shared_row_cause(attempts) or dead_end_cause(attempts):
        return [cause]
    drawing = (
        exact_map_cause(attempts)
        or size_limit_cause(attempts)
        or small_array_cause(attempts, prober)
    )
    walk = step_cap_cause(attempts) or walk_cause(attempts)
    if drawing is None and walk is None:
        drawing = proportions_cause(attempts, prober)
        walk = None if drawing else unfinished_cause(attempts)
    return [drawing or _in_the_drawing(attempts, walk), walk]


def _in_the_drawing(attempts: Sequence[Attempt], walk: Cause | None) -> Cause | None:
    unexplored = any(attempt.verdict is Verdict.UNEXPLORED for attempt in attempts)
    return gap_cause(attempts, walk_is_faulty=walk is not None or unexplored)


def _says_the_same(cause: Cause, fact: Cause) -> bool:
    """A named mistake in a map needs no "the map is wrong" after it, and so on."""
    one, other = cause.clue, fact.clue
    if other.code in ("wrong_map", "never_walks"):
        return one.attempt.verdict is other.attempt.verdict
    if other.code == "stopped_early" and "missed" in one.params:
        return True
    same_moment = one.attempt is other.attempt and one.step == other.step
    return same_moment or (bool(other.location) and one.location == other.location)
