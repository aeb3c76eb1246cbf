"""Gathers the causes and the plain facts of a set of runs, and puts them in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.diagnosis.clue import Cause, has_failed
from grader.diagnosis.facts import facts_by_frequency, plain_fact
from grader.diagnosis.map.detect import exact_map_cause, gap_cause, shared_row_cause
from grader.diagnosis.map.other_maps import other_map_cause
from grader.diagnosis.map.proportions import proportions_cause, size_limit_cause, small_array_cause
from grader.diagnosis.position.detect import bearings_cause
from grader.diagnosis.probes import Prober
from grader.diagnosis.trail import sets_marks
from grader.diagnosis.walk.detect import dead_end_cause, walk_cause
from grader.diagnosis.walk.endings import step_cap_cause, unfinished_cause
from grader.model.attempt import Attempt, Verdict

_MOVED_FLOOR = {"transposed", "mirrored", "rotated", "shifted"}
_NEEDS_NO_POSITION = {"no_turn_back", "no_fewest_marks", "count_as_direction", "missed_junction"}


@dataclass(frozen=True)
class Ranked:
    cause: Cause
    is_symptom: bool = False


def rank(attempts: Sequence[Attempt], prober: Prober) -> list[Ranked]:
    """The likely cause first. Empty only if no attempt failed."""
    failed = [attempt for attempt in attempts if has_failed(attempt)]
    if not failed:
        return []
    causes = [cause for cause in _causes(attempts, prober) if cause]
    named = {cause.clue.code for cause in causes}
    explained = {code for cause in causes for code in cause.explains}
    everywhere, symptoms, others = [], [], []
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
            others.append(Ranked(fact))
    if any(symptom.cause.clue.code == "stopped_early" for symptom in symptoms):
        # That a map lacks what was never reached goes without saying.
        symptoms = [symptom for symptom in symptoms if symptom.cause.clue.code != "wrong_map"]
    return [*everywhere, *map(Ranked, causes), *symptoms, *others]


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
    if _may_be_the_bearings(drawing, attempts) and (bearings := bearings_cause(attempts)):
        # An Explorer that goes by its own memory walks wrongly once its position is wrong.
        by_marks = walk and walk.clue.code in _NEEDS_NO_POSITION and sets_marks(walk.clue.attempt)
        if drawing and drawing.clue.code == bearings.clue.code:
            bearings = replace(drawing, explains=bearings.explains)
        return [bearings, walk if by_marks else None]
    if drawing is None and walk is None:
        drawing = proportions_cause(attempts, prober)
        walk = None if drawing else unfinished_cause(attempts)
    if drawing is None:
        unexplored = any(attempt.verdict is Verdict.UNEXPLORED for attempt in attempts)
        drawing = gap_cause(attempts, walk_is_faulty=walk is not None or unexplored)
    return [drawing, walk]


def _may_be_the_bearings(drawing: Cause | None, attempts: Sequence[Attempt]) -> bool:
    """A few tiny maps can look mirrored or moved by chance, while the other runs crash."""
    if drawing is None:
        return True
    fails_otherwise = any(has_failed(a) and a.verdict is not Verdict.WRONG_MAP for a in attempts)
    return drawing.clue.code in _MOVED_FLOOR and fails_otherwise


def _says_the_same(cause: Cause, fact: Cause) -> bool:
    """A named mistake in a map needs no "the map is wrong" after it, and so on."""
    one, other = cause.clue, fact.clue
    if other.code in ("wrong_map", "never_walks"):
        return one.attempt.verdict is other.attempt.verdict
    if other.code == "stopped_early" and "missed" in one.params:
        return True
    same_moment = one.attempt is other.attempt and one.step == other.step
    return same_moment or (bool(other.location) and one.location == other.location)
