"""Holds the verdicts of a course's own Python tests against plain pytest's and plain Python's.

`exercism FILE` takes gzipped JSON with `tests` and `solution` for each exercise, as texts by path.
`students FILE` takes the Refactory data set: `given`, `model`, `cases`, `correct` and `wrong`.
"""

import argparse
import gzip
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.baselines import plain_pytest
from benchmarks.mutants import mutants
from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.config.tasks import TaskTable
from grader.errors import InputError
from grader.exercises.tests.engine import Work
from grader.exercises.tests.material import Material
from grader.exercises.tests.python.engine import PytestEngine
from grader.exercises.tests.records import Verdict
from grader.model.hand_in import DataFile, SourceFile
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.workbench import Workbench

Texts = Mapping[str, str]
_REPEATS = 8


def engine_for(
    bench: Workbench, tests: Texts, model: Texts, hidden: Texts | None = None
) -> PytestEngine:
    table = TaskTable("task", 1, tests="tests", solution="solution")
    files = [
        tuple(DataFile(p, t.encode()) for p, t in each.items())
        for each in (tests, hidden or {}, model)
    ]
    return PytestEngine(bench, Material(table, "python", files[0], files[1], files[2]))


def work_of(files: Texts) -> Work:
    return Work(tuple(SourceFile(path, text) for path, text in files.items()))


def compare_suite(bench: Workbench, name: str, exercise: Any, count: int) -> Counter[str]:
    engine = engine_for(bench, exercise["tests"], solution := exercise["solution"])
    try:
        plan = engine.survey()
    except InputError as error:
        print(f"{name}: {error}", flush=True)
        return Counter(suites=1, refused=1)
    tally = Counter(suites=1, tests=len(plan.tests))
    path = max(solution, key=lambda path: len(solution[path]))
    for index, text in enumerate([solution[path], *mutants(solution[path], count)]):
        files = solution | {path: text}
        seconds = max(test.seconds for test in plan.tests)
        plain_run = partial(plain_pytest.outcomes, exercise["tests"] | files, seconds)
        plain = plain_run()
        nodes = {test.name: test.node for test in plan.tests if test.node in plain or not plain}
        tally.update(programs=1, uncounted=sum(plain.values()) - len(nodes) if not index else 0)
        for result in engine.sit(plan, work_of(files)).run(nodes):
            is_passed, node = result.verdict is Verdict.PASSED, nodes[result.name]
            tally.update(verdicts=1, failing=not is_passed)
            if is_passed == plain.get(node, False):
                continue
            if result.verdict is Verdict.EQUALS_EVERYTHING:
                kind = "failed for equalling everything"
            elif not plain and index:
                kind = "saved from a failure on import"
            elif any(plain_run(again).get(node) == is_passed for again in range(1, _REPEATS)):
                kind = "left to chance by plain pytest"
            else:
                kind = "differing"
            tally[kind] += 1
            print(f"{name}, program {index}, {kind}: {result}"[:400], flush=True)
    tally["misgraded suites"] = bool(tally["differing"])
    return tally


def compare_students(
    bench: Workbench, name: str, question: Any, is_shown: bool, every: int
) -> Counter[str]:
    cases, given = question["cases"], question["given"] + "\n"
    tests = (
        f"def test_{i}():\n    assert {call} == {result}\n"
        for i, (call, result) in enumerate(cases)
    )
    suite = {"test_task.py": "\n".join(["from task import *\n", *tests])}
    engine = engine_for(bench, suite, {"task.py": given + question["model"]})
    plan = engine.survey()
    texts = [given + text for text in (*question["correct"], *question["wrong"])][::every]
    job = json.dumps(
        {"programs": texts, "checks": [f"{call} == {result}" for call, result in cases]}
    )
    plain_python = [sys.executable, "-I", f"{Path(__file__).parent}/baselines/plain_python.py"]
    said = subprocess.run(plain_python, input=job, capture_output=True, text=True, check=True)
    tally: Counter[str] = Counter()
    for index, (text, plain) in enumerate(zip(texts, said.stdout.splitlines(), strict=True)):
        results = engine.sit(plan, work_of({"task.py": text})).run()
        ours, is_loaded = [each.verdict is Verdict.PASSED for each in results], plain != "null"
        differing = [
            r
            for r, a, b in zip(results, ours, json.loads(plain) or [False] * len(ours), strict=True)
            if a != b
        ]
        tally.update(programs=1, verdicts=len(results), failing=ours.count(False))
        # Where test code fails on import, plain Python has no verdicts, and we leave that code out.
        tally["differing programs" if is_loaded else "saved from their test code"] += bool(
            differing
        )
        if differing and is_shown:
            print(f"{name}, program {index}, loaded {is_loaded}: {differing[0]}"[:500], flush=True)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", choices=["exercism", "students"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", nargs="+", metavar="EXERCISE")
    parser.add_argument("--mutants", type=int, default=8)
    parser.add_argument("--show", action="store_true", help="the students' programs that differ")
    parser.add_argument("--sandbox", default="auto")
    parser.add_argument("--seconds", type=float, default=2, help="the least that a test gets")
    parser.add_argument("--every", type=int, default=1, help="take only each nth student")
    options = parser.parse_args()
    exercises = json.loads(gzip.decompress(options.file.read_bytes()))
    settings = Settings(limits=Limits(seconds=options.seconds))
    total: Counter[str] = Counter()
    with closing(Workbench(settings, choose_sandbox(options.sandbox, ["python"]))) as bench:
        for name in options.only or sorted(exercises):
            if options.data == "exercism":
                total.update(compare_suite(bench, name, exercises[name], options.mutants))
            else:
                total.update(
                    tally := compare_students(
                        bench, name, exercises[name], options.show, options.every
                    )
                )
                print(name, dict(tally), flush=True)
    print(dict(total))


if __name__ == "__main__":
    main()
