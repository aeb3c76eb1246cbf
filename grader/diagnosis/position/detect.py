"""Finds the fault in heading or position that predicts a hand-in's wrong maps and crashes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from grader.diagnosis.clue import Cause, Clue, first_clue, has_failed
from grader.diagnosis.facts import plain_fact
from grader.diagnosis.position.fit import Observation, can_be_predicted
from grader.diagnosis.position.tracking import CORRECT, Reckoning, faulty_reckonings
from grader.diagnosis.walk.detect import WALK_SYMPTOMS
from grader.model.attempt import Attempt
from grader.model.run import Ending

_MAX_RUNS = 10
_MAX_WALKS_IN_ALL = 600
_POSSIBLE = 0.7
_CONVINCING = 0.9
_MARGIN = 0.05
_DECISIVE_MAPS = 4
"""A reckoning that predicts so many maps exactly has no rival worth looking for."""


def bearings_cause(attempts: Sequence[Attempt]) -> Cause | None:
    failed = [a for a in attempts if has_failed(a) and not a.map_correct and can_be_predicted(a)]
    observations = []
    walks = 0
    for attempt in failed[:_MAX_RUNS]:
        if walks < _MAX_WALKS_IN_ALL:
            observations.append(Observation(attempt))
            walks += attempt.walks
    count = len(observations)
    baseline = sum(observation.fit(CORRECT) for observation in observations)
    # Maps that are just what the walk has shown need no other explanation.
    if baseline == count or all(map(_crashes_at_once, failed)):
        return None
    least = min(count, max(_CONVINCING * count, baseline + _MARGIN * count))
    passes = [Observation(a) for a in islice(filter(_has_a_right_map, attempts), 2)]
    best = _best_fits(observations, passes, least)
    if not best:
        return None
    detector = partial(_clue, best[0], len({reckoning.code for reckoning in best}) == 1)
    clue = first_clue(detector, failed)
    return Cause(clue, detector, WALK_SYMPTOMS | {"crash"}) if clue else None


def _has_a_right_map(attempt: Attempt) -> bool:
    return attempt.map_correct and can_be_predicted(attempt)


def _best_fits(
    failures: list[Observation], passes: list[Observation], least: float
) -> list[Reckoning]:
    """The reckonings with the highest total fit, if that is `least` or more."""
    maps = sum(o.attempt.run.ending is Ending.RETURNED for o in failures)
    best: list[Reckoning] = []
    for reckoning in faulty_reckonings():
        total = float(len(failures))
        for observation in failures:
            fit = observation.fit(reckoning)
            total -= 1 - fit
            if fit < _POSSIBLE or total < least:
                break
        else:
            if all(observation.fit(reckoning) >= _POSSIBLE for observation in passes):
                best = [*best, reckoning] if total == least else [reckoning]
                least = total
                if total == len(failures) and maps >= _DECISIVE_MAPS:
                    break
    return best


def _crashes_at_once(attempt: Attempt) -> bool:
    """Any slip can do that, so only an index of -1 makes it evidence."""
    failure = attempt.run.failure
    return attempt.walks <= 1 and failure is not None and "-1" not in failure.text


def _clue(reckoning: Reckoning, is_alone: bool, attempt: Attempt) -> Clue | None:
    if attempt.map_correct or not can_be_predicted(attempt):
        return None
    observation = Observation(attempt)
    fit = observation.fit(reckoning)
    if fit < _POSSIBLE or fit <= observation.fit(CORRECT):
        return None
    shows_as = {Ending.RETURNED: "map", Ending.RAISED: "crash", Ending.HIT_WALL: "wall"}
    params = reckoning.params | {
        "symptom_key": f"findings.shows_as_{shows_as[attempt.run.ending]}",
        "doubt_key": "findings.nothing" if is_alone else "findings.other_slips",
    }
    return replace(
        plain_fact(attempt),
        code=reckoning.code,
        variant="_".join(filter(None, (reckoning.variant, "reckoned"))),
        params=params,
        step=observation.first_wrong_step(reckoning),
    )
