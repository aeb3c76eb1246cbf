"""Runs the tests on the model solution, to learn what they are and what each may do."""

import math
import re
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import replace
from posixpath import commonpath, dirname
from typing import Any, NoReturn

from grader.exercises.tests.engine import Work
from grader.exercises.tests.python.pair import Pair, Suite
from grader.exercises.tests.python.plan import Part, PythonTest
from grader.exercises.tests.python.relay import Usage
from grader.exercises.tests.records import TestResult, Verdict
from grader.exercises.tests.refusal import refusal
from grader.exercises.tests.time_limits import MODEL_SECONDS, doubled, seconds_for

MODEL_LIMITS = MODEL_SECONDS, 2_000_000
"""The most seconds and round trips that the model may take for one test."""
MIN_ROUND_TRIPS = 1 << 16
_FACTOR_WITHIN_A_TIME_OUT = 3
_LITERAL = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\b\d+""")
_WORD = re.compile(r"\w+")
_MAX_ITEMS = 1_000_000
_MAX_FOR_PAIRS = 1 << 19


def survey_part(
    suite: Suite, model: Work, files: Sequence[str], hidden: bool, public_files: Collection[str]
) -> Part:
    floor = suite.bench.settings.limits.seconds
    with closing(Pair(suite, model, files)) as pair:
        file, collected = pair.collect(*MODEL_LIMITS)
        if failures := collected.get("failures", {file: collected.get("record")}):
            refuse([pair.result(path or "conftest.py", each) for path, each in failures.items()])
        usage = pair.relay.usage()
        limits = _seconds(usage, collected["seconds"], floor), _round_trips(usage)
        tests = _surveyed(
            pair, collected["tests"], commonpath([*map(dirname, files)]), hidden, floor
        )
        if (done := pair.next_event(*MODEL_LIMITS))["event"] != "done":
            refuse([pair.result("comparing its objects", done["record"])])
    words = set(_WORD.findall(b"\n".join(suite.sources.values()).decode("utf-8", "replace")))
    tests = tuple(replace(t, has_models_values=not _words_in(t.script) <= words) for t in tests)
    shared = (path for path in suite.data_files if path in public_files or path in done["opened"])
    asked = {path: tuple(names) for path, names in sorted(done["asked"].items())}
    witnesses = {name: tuple(group) for name, group in done["witnesses"].items()}
    permits, starred = tuple(done["permits"]), done["starred"]
    return Part(hidden, tests, *limits, permits, starred, asked, tuple(shared), witnesses)


def refuse(results: Sequence[TestResult]) -> NoReturn:
    raise refusal(
        results,
        "If it passes them under plain pytest, they do something that cannot be carried into the "
        "sandbox: see docs/lecturer/own-tests-python.md.",
    )


def _surveyed(
    pair: Pair, collected: list[Any], folder: str, hidden: bool, floor: float
) -> tuple[PythonTest, ...]:
    tests, failed = list[PythonTest](), list[TestResult]()
    for node, position, _ in collected:
        event = pair.next_event(*MODEL_LIMITS)
        result = pair.result(node.removeprefix(f"{folder}/"), event["record"])
        if event["event"] != "result":
            refuse([*failed, result])
        learnt, usage = event["record"]["survey"], pair.relay.usage()
        if learnt["is_counted"] and result.verdict is not Verdict.PASSED:
            failed.append(result)
        elif learnt["is_counted"]:
            seconds = _seconds(usage, learnt["seconds"], floor, learnt["timeout"])
            own = node, position, _round_trips(usage), tuple(learnt["permits"])
            tests.append(PythonTest(result.name, hidden, seconds, *own, tuple(learnt["script"])))
    if failed:
        refuse(failed)
    return tuple(tests)


def _words_in(script: Sequence[str]) -> set[str]:
    """Of its literals."""
    return {word for found in _LITERAL.findall("\n".join(script)) for word in _WORD.findall(found)}


def _seconds(usage: Usage, examiners_seconds: float, floor: float, timeout: object = None) -> float:
    """The floor, or the test's own time-out, doubled until the model is well within it."""
    needed = max(usage.cpu_seconds, examiners_seconds, usage.seconds_asleep)
    if isinstance(timeout, int | float) and 0 < timeout < math.inf:
        return doubled(timeout, _FACTOR_WITHIN_A_TIME_OUT * needed)
    return seconds_for(needed, floor)


def _round_trips(usage: Usage) -> int:
    """What crosses in one piece for the model may cross item by item for another program.

    And where the model looks at each of the test's objects once, another may look at each pair.
    """
    items = min(usage.bytes // 2, _MAX_ITEMS)
    for_pairs = min(2 * usage.round_trips**2, _MAX_FOR_PAIRS)
    return int(doubled(MIN_ROUND_TRIPS, max(for_pairs, 2 * (items + 2 * usage.round_trips))))
