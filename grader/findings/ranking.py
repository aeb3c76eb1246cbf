"""Gathers the causes and the plain facts of a set of runs, and puts them in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.findings.bearings import bearings_cause
from grader.findings.clue import Cause, has_failed
from grader.findings.drawing import exact_map_cause, gap_cause
from grader.findings.facts import facts_by_frequency, plain_fact
from grader.findings.other_maps import other_map_cause
from grader.findings.probes import Prober
from grader.findings.proportions import proportions_cause
from grader.findings.walk import dead_end_cause, walk_cause
from grader.model.attempt import Attempt, Verdict


@dataclass(frozen=True)
class Ranked:
    cause: Cause
    is_symptom: bool = False


def rank(attempts: Sequence[Attempt], prober: Prober) -> list[Ranked]:
    """The likely cause first. Empty only if no attempt failed."""
    failed = [attempt for attempt in attempts if has_failed(attempt)]
    if not failed:
        return []
    causes = _causes(attempts, prober)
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
    return [*everywhere, *map(Ranked, causes), *symptoms, *others]


def _causes(attempts: Sequence[Attempt], prober: Prober) -> list[Cause]:
    """Surer evidence is asked first, and what explains everything ends the search."""
    if cause := other_map_cause(attempts) or dead_end_cause(attempts):
        return [cause]
    drawing = exact_map_cause(attempts)
    if drawing is None and (cause := bearings_cause(attempts)):
        return [cause]
    walk = walk_cause(attempts)
    if drawing is None and walk is None:
        drawing = proportions_cause(attempts, prober)
    if drawing is None:
        unexplored = any(attempt.verdict is Verdict.UNEXPLORED for attempt in attempts)
        drawing = gap_cause(attempts, walk_is_faulty=walk is not None or unexplored)
    return [cause for cause in (drawing, walk) if cause]


def _says_the_same(cause: Cause, fact: Cause) -> bool:
    """A named mistake in a map needs no "the map is wrong" after it, and so on."""
    if fact.clue.code in ("wrong_map", "never_walks"):
        return cause.clue.attempt.verdict is fact.clue.attempt.verdict
    return bool(fact.clue.location) and cause.clue.location == fact.clue.location
