"""Finds the fault in heading or position that predicts a hand-in's wrong maps and crashes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from grader.findings.clue import Cause, Clue, first_clue, has_failed
from grader.findings.facts import plain_fact
from grader.findings.reckoning import CORRECT, Reckoning, faulty_reckonings
from grader.findings.reckoning_fit import Observation, can_be_predicted
from grader.findings.walk import WALK_SYMPTOMS
from grader.model.attempt import Attempt
from grader.model.run import Ending

_MAX_RUNS = 10
_MAX_WALKS_IN_ALL = 600
_POSSIBLE = 0.7
_CONVINCING = 0.9
_MARGIN = 0.05


def bearings_cause(attempts: Sequence[Attempt]) -> Cause | None:
    failed = [a for a in attempts if has_failed(a) and not a.map_correct and can_be_predicted(a)]
    observations = []
    walks = 0
    for attempt in failed[:_MAX_RUNS]:
        if walks < _MAX_WALKS_IN_ALL:
            observations.append(Observation(attempt))
            walks += attempt.walks
    # Maps that are just what the walk has shown need no other explanation.
    if not observations or (baseline := sum(o.fit(CORRECT) for o in observations)) >= (
        1 - _MARGIN
    ) * len(observations):
        return None
    if not walks and not any(_reports_negative_index(attempt) for attempt in failed):
        return None
    passed = [a for a in attempts if a.map_correct and can_be_predicted(a)]
    best = _best_fit(observations, map(Observation, passed[:2]))
    if best is None or best[1] < max(
        _CONVINCING * len(observations), baseline + _MARGIN * len(observations)
    ):
        return None
    detector = partial(_clue, best[0])
    clue = first_clue(detector, failed)
    return Cause(clue, detector, WALK_SYMPTOMS | {"crash"}) if clue else None


def _best_fit(
    failures: list[Observation], passes: Iterable[Observation]
) -> tuple[Reckoning, float] | None:
    candidates = [(reckoning, 0.0) for reckoning in faulty_reckonings()]
    for observation in failures:
        candidates = [
            (reckoning, total + fit)
            for reckoning, total in candidates
            if (fit := observation.fit(reckoning)) >= _POSSIBLE
        ]
    for observation in passes:
        candidates = [entry for entry in candidates if observation.fit(entry[0]) >= _POSSIBLE]
    return max(candidates, key=lambda entry: entry[1], default=None)


def _reports_negative_index(attempt: Attempt) -> bool:
    return attempt.run.failure is not None and "-1" in attempt.run.failure.text


def _clue(reckoning: Reckoning, attempt: Attempt) -> Clue | None:
    if attempt.map_correct or not can_be_predicted(attempt):
        return None
    observation = Observation(attempt)
    fit = observation.fit(reckoning)
    if fit < _POSSIBLE or fit <= observation.fit(CORRECT):
        return None
    shows_as = {Ending.RETURNED: "map", Ending.RAISED: "crash", Ending.HIT_WALL: "wall"}
    params = reckoning.params | {
        "symptom_key": f"findings.shows_as_{shows_as[attempt.run.ending]}",
    }
    return replace(
        plain_fact(attempt),
        code=reckoning.code,
        variant="_".join(filter(None, (reckoning.variant, "reckoned"))),
        params=params,
        step=observation.first_wrong_step(reckoning),
    )
