"""Grades both labelled sets in the real sandbox, and says how often the diagnosis is right.

python -m benchmarks.diagnosis [en|de]

Given a language, it also prints every finding as a student would read it.
"""

import sys
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any
from unittest.mock import patch

from grader.config.load import built_in_config
from grader.diagnosis.diagnose import diagnose
from grader.diagnosis.probes import Probe
from grader.grading.job import Graded, Grader
from grader.intake.collect import read_hand_in
from grader.mazes.suite.load import load_suite
from grader.messages import LANGS, Lang
from grader.model.attempt import Attempt
from grader.model.finding import Diagnosis, Severity
from grader.runner.sandbox_choice import choose_sandbox
from reference.grid import Grid

EXPLORERS = Path(__file__).resolve().parent.parent / "tests/data/explorers"
SETS = ("corpus", "held_out")


@dataclass
class Meter:
    """Stands in for `diagnose`. The time of the probes is the hand-in's, and is left out."""

    seconds: float = 0
    probes: int = 0

    def __call__(
        self, attempts: list[Attempt], second_call: Attempt | None, probe: Probe, **options: Any
    ) -> Diagnosis:
        def counted(grid: Grid) -> Attempt | None:
            self.seconds += time.thread_time()
            self.probes += 1
            attempt = probe(grid)
            self.seconds -= time.thread_time()
            return attempt

        self.seconds -= time.thread_time()
        diagnosis = diagnose(attempts, second_call, counted, **options)
        self.seconds += time.thread_time()
        return diagnosis


@dataclass(frozen=True)
class Case:
    name: str
    label: str | None
    """The code that should lead. None for a correct Explorer."""
    graded: Graded
    meter: Meter

    @property
    def codes(self) -> list[str]:
        return [finding.code for finding in self.graded.result.findings]

    @property
    def is_named(self) -> bool:
        return self.codes[:1] == [self.label]

    @property
    def is_accused(self) -> bool:
        return any(f.severity is Severity.MISTAKE for f in self.graded.result.findings)


def grade_corpus(folder: Path) -> tuple[list[Case], list[Case]]:
    """The faulty Explorers and the correct ones."""
    config = built_in_config()
    sandbox = choose_sandbox("auto", ["java", "python"])
    cases = []
    with Grader(config.settings, load_suite(config), sandbox) as grader:
        for name, label in tomllib.loads((folder / "labels.toml").read_text("utf-8")).items():
            with patch("grader.grading.examination.diagnose", Meter()) as meter:
                graded = grader.grade(read_hand_in(folder / name))
            cases.append(Case(name, None if label["correct"] else label["finding"], graded, meter))
    return [case for case in cases if case.label], [case for case in cases if not case.label]


def _print_case(case: Case, lang: Lang | None) -> None:
    example = case.graded.evidence.counter_example
    size = (
        f"{example.attempt.maze.grid.width}x{example.attempt.maze.grid.height}" if example else ""
    )
    is_right = case.is_named if case.label else not case.is_accused
    print(
        f"{case.name} {'ok  ' if is_right else 'MISS'} {case.label or 'correct':21} {size:6}"
        f"{case.meter.probes:3} probes {case.meter.seconds * 1000:5.1f} ms  {' '.join(case.codes)}"
    )
    for finding in case.graded.result.findings if lang else ():
        for text in filter(None, (finding.message, finding.hint)):
            print(f"      {text.text(lang or 'en')}")


def _report(folder: Path, lang: Lang | None) -> None:
    faulty, correct = grade_corpus(folder)
    for case in faulty + correct:
        _print_case(case, lang)
    named = sum(case.is_named for case in faulty)
    print(f"\nFirst finding is the label: {named} of {len(faulty)} ({named / len(faulty):.0%})")
    print(f"Correct ones accused: {sum(case.is_accused for case in correct)} of {len(correct)}")
    for kind, cases in (("faulty", faulty), ("correct", correct)):
        times = [case.meter.seconds * 1000 for case in cases]
        print(
            f"Diagnosing a {kind} one: {mean(times):.1f} ms of CPU time (at most {max(times):.1f}),"
            f" {mean(case.meter.probes for case in cases):.1f} probes"
        )


def main() -> None:
    for name in SETS:
        print(f"\n{name}")
        _report(EXPLORERS / name, next((lang for lang in LANGS if lang in sys.argv[1:]), None))


if __name__ == "__main__":
    main()
