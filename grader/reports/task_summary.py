"""How the class has done on each task and case, and which hand-ins fail alike."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from grader.model.finding import Finding
from grader.model.result import MAX_SCORE, NOT_RUN, PASSED, Result, TaskResult
from grader.reports.wording import mistakes, on_task


@dataclass(frozen=True)
class TaskRate:
    name: str
    worth: float
    mean: float
    """Of the points, on the course's own scale."""
    full: int
    graded: int


@dataclass(frozen=True)
class CaseRate:
    task: str
    name: str
    hidden: bool
    passed: int
    runs: int
    commonest_failure: str | None


@dataclass(frozen=True)
class Alike:
    """Hand-ins that fail the same cases of a task, with the same verdicts and leading mistake."""

    key: str
    task: TaskResult
    """As the first of them has done it."""
    lead: Finding | None
    ids: list[str]

    @property
    def failing(self) -> list[str]:
        return [case.name for case in self.task.cases if case.verdict != PASSED]


def rate_tasks(results: Iterable[Result]) -> list[TaskRate]:
    done: defaultdict[tuple[str, float], list[float]] = defaultdict(list)
    for result in results:
        for task in result.tasks:
            done[task.name, result.worth_of(task)].append(task.earned)
    return [
        TaskRate(name, worth, worth * fmean(each) / MAX_SCORE, each.count(MAX_SCORE), len(each))
        for (name, worth), each in done.items()
    ]


def rate_cases(results: Sequence[Result]) -> list[CaseRate]:
    """Each case's pass rate among the hand-ins that were run on it, the hardest case first."""
    verdicts: defaultdict[tuple[str, str, bool], list[str]] = defaultdict(list)
    for result in results:
        for task in result.tasks:
            for case in task.cases:
                verdicts[task.name, case.name, case.hidden].append(case.verdict)
    rates = []
    for (task_name, name, hidden), given in verdicts.items():
        counts = Counter(given)
        runs = len(given) - counts.pop(NOT_RUN, 0)
        passed = counts.pop(PASSED, 0)
        if runs:
            commonest = counts.most_common(1)[0][0] if counts else None
            rates.append(CaseRate(task_name, name, hidden, passed, runs, commonest))
    return sorted(rates, key=lambda rate: rate.passed / rate.runs)


def failures_of(result: Result) -> Iterator[Alike]:
    """For each task in which it has lost points, a group with this hand-in alone."""
    for task in result.tasks:
        if task.earned < MAX_SCORE:
            lead = next((f.revealed or f for f in mistakes(on_task(result, task))), None)
            failed = [(case.name, case.verdict) for case in task.cases if case.verdict != PASSED]
            way = ascii((task.name, lead and lead.code, failed))
            yield Alike(hashlib.sha256(way.encode()).hexdigest()[:12], task, lead, [result.id])


def group_alike(failures: Iterable[Alike]) -> list[Alike]:
    """The groups of two or more, the largest first."""
    groups: dict[str, Alike] = {}
    for each in failures:
        groups.setdefault(each.key, Alike(each.key, each.task, each.lead, [])).ids.extend(each.ids)
    return sorted((g for g in groups.values() if g.ids[1:]), key=lambda group: -len(group.ids))
