"""Measures the feedback on Java programs with one faulty line: first place, fix and time.

A folder holds exercises, each with `tests/`, `solution/`, `class/ID/` and `labels.json`.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.places import Case, labels_of, line_of
from grader.config.settings import Settings
from grader.config.tasks import TaskTable
from grader.exercises.io.task import ProgramTask
from grader.exercises.tests.material import Material, sources_in
from grader.exercises.tests.task import TestsTask
from grader.grading.job import Grader
from grader.model.hand_in import DataFile, HandIn
from grader.model.result import Evidence
from grader.runner.sandbox_choice import choose_sandbox

MEASUREMENT = Path(__file__).resolve().parent.parent / "tests/data/java-faults"


@dataclass(frozen=True)
class Fault(Case):
    evidence: Evidence | None = None


def files_in(folder: Path) -> tuple[DataFile, ...]:
    return tuple(DataFile(file.name, file.read_bytes()) for file in sorted(folder.iterdir()))


def task_of(folder: Path) -> TestsTask:
    kind = ProgramTask if any(folder.glob("tests/*.in")) else TestsTask
    table = TaskTable(
        "task", 1, "io" if kind is ProgramTask else "tests", tests="tests", solution="solution"
    )
    tests, model = files_in(folder / "tests"), files_in(folder / "solution")
    return kind(table, {"java": Material(table, "java", tests, (), model)})


def graded(folder: Path, only: Sequence[str] = ()) -> Iterator[Fault]:
    scored_at: list[float] = []
    with Grader(Settings(), (task_of(folder),), choose_sandbox("auto", ["java"])) as grader:
        grader.prepare()
        for name, slips in labels_of(folder).items():
            if not only or any(each in f"{folder.name}/{name}" for each in only):
                hand_in = HandIn(name, sources_in(files_in(folder / "class" / name)))
                scored_at[:] = [time.perf_counter()]
                done = grader.grade(hand_in, None, lambda _: scored_at.append(time.perf_counter()))
                seconds = time.perf_counter() - scored_at[-1]
                label = f"{folder.name}/{name}"
                yield Fault(label, slips, done.result, seconds, done.evidence.get("task"))


def is_placed(case: Case) -> bool:
    """Whether the first place holds the faulty line itself."""
    lines = case.slips[0]["lines"]
    return any(p.line <= line <= p.last_line for p in case.places[:1] for line in lines)


def is_fixed(case: Case) -> bool:
    return bool(case.result.suggested_fix and case.result.suggested_fix.passes_all)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=MEASUREMENT)
    parser.add_argument("--only", nargs="+", default=[], help="parts of `EXERCISE/ID`")
    options = parser.parse_args()
    cases = []
    for labels in sorted(options.folder.glob("*/labels.json")):
        for case in graded(labels.parent, options.only):
            cases.append(case)
            diff = case.result.suggested_fix.diff if case.result.suggested_fix else ""
            changed = (e for e in diff.split("\n")[2:] if e.startswith(("+", "-")))
            print(f"{case.seconds:.1f} s {line_of(case)}", *changed, sep="\n", flush=True)
    faulty, correct = ([c for c in cases if bool(c.slips) is each] for each in (True, False))
    print(f"The first place holds the line: {sum(map(is_placed, faulty))} of {len(faulty)}")
    print(f"A fix that passes all tests: {sum(map(is_fixed, faulty))} of {len(faulty)}")
    print(f"Correct ones accused: {sum(bool(c.mistakes) for c in correct)} of {len(correct)}")
    for what, among in ("faulty", faulty), ("correct", correct):
        times = [case.seconds for case in among] or [0]
        print(f"Added for a {what} one: median {median(times):.2f} s, at most {max(times):.2f} s")


if __name__ == "__main__":
    main()
