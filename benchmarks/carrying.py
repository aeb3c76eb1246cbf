"""Times single tests that carry much between pytest and the hand-in."""

import argparse
import time
from contextlib import closing

from benchmarks.measure import machine
from benchmarks.own_tests import engine_for, work_of
from grader.config.settings import Settings
from grader.exercises.tests.records import Verdict
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.workbench import Workbench

_MODEL = {"task.py": "def same(value): return value\ndef size(value): return len(value)\n"}
_TESTS = {
    "one call": "assert same(1) == 1",
    "{calls:,} calls": "assert all(same(n) == n for n in range({calls}))",
    "a text of 10 MB": "assert size('x' * 10**7) == 10**7",
    "a list of 1,250,000 numbers (10 MB)": "assert size([*range(1_250_000)]) == 1_250_000",
    "a list of 100,000 pairs": "assert size([(n, 'x') for n in range(10**5)]) == 10**5",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sandbox", default="landlock")
    parser.add_argument("--calls", type=int, default=100_000)
    options = parser.parse_args()
    print(f"{machine()}; {options.sandbox}")
    with closing(Workbench(Settings(), choose_sandbox(options.sandbox, ["python"]))) as bench:
        for title, body in _TESTS.items():
            test = f"from task import *\ndef test_it(): {body.format(calls=options.calls)}"
            engine = engine_for(bench, {"test_task.py": test}, _MODEL)
            plan, began = engine.survey(), time.perf_counter()
            (result,) = engine.sit(plan, work_of(_MODEL)).run()
            assert result.verdict is Verdict.PASSED, result
            seconds = time.perf_counter() - began
            print(f"{title.format(calls=options.calls):<40}{seconds:6.2f} s", flush=True)


if __name__ == "__main__":
    main()
