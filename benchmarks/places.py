"""Says how often the first finding's places cover a labelled slip, and what finding them costs.

python -m benchmarks.places [FOLDER ...] [--list]

A folder holds `class/ID/` and `labels.json`: for each ID its `slips`, each with its `lines`.
"""

import json
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

from grader.config.load import built_in_config
from grader.exercises.registry import load_sheet, wanted_by
from grader.grading.job import Grader
from grader.intake.collect import read_hand_in
from grader.model.finding import Finding, Place, Severity
from grader.model.result import Result
from grader.runner.sandbox_choice import choose_sandbox

SETS = Path(__file__).resolve().parent.parent / "tests/data/explorers/slips"


@dataclass(frozen=True)
class Case:
    name: str
    slips: list[dict[str, Any]]
    result: Result
    seconds: float = 0
    """From the score to the end of the diagnosis."""

    @property
    def mistakes(self) -> list[Finding]:
        return [each for each in self.result.findings if each.severity is Severity.MISTAKE]

    @property
    def places(self) -> tuple[Place, ...]:
        return self.mistakes[0].places if self.mistakes else ()

    @property
    def outcome(self) -> str:
        if not self.slips:
            return "accused" if self.mistakes else "correct"
        return "covered" if self.covers(self.places) else "wrong" if self.places else "empty"

    def covers(self, places: tuple[Place, ...]) -> bool:
        lines = [line for slip in self.slips for line in slip["lines"]]
        return any(p.line - 1 <= line <= p.last_line + 1 for p in places for line in lines)


def labels_of(folder: Path) -> dict[str, list[dict[str, Any]]]:
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    return {name: label["slips"] for name, label in labels.items()}


def grade_set(folder: Path) -> list[Case]:
    config = built_in_config()
    sandbox = choose_sandbox("auto", ["java", "python"])
    cases = []
    scored_at: list[float] = []
    with Grader(config.settings, load_sheet(config), sandbox) as grader:
        for name, slips in labels_of(folder).items():
            hand_in = read_hand_in(folder / "class" / name, wanted_by(built_in_config()))
            scored_at[:] = [time.perf_counter()]
            graded = grader.grade(hand_in, None, lambda _: scored_at.append(time.perf_counter()))
            cases.append(Case(name, slips, graded.result, time.perf_counter() - scored_at[-1]))
    return cases


def line_of(case: Case) -> str:
    places = " ".join(f"{place.line}-{place.last_line}" for place in case.places)
    codes = " ".join(finding.code for finding in case.mistakes)
    lines = [slip["lines"] for slip in case.slips]
    return f"{case.name} {case.outcome:8} {lines} | {places} | {codes}"


def figures(cases: list[Case]) -> list[str]:
    def share(what: str, among: list[Case], outcome: str) -> str:
        count = sum(case.outcome == outcome for case in among)
        return f"{what}: {count} of {len(among)} ({count / (len(among) or 1):.0%})"

    faulty = [case for case in cases if case.slips]
    correct = [case for case in cases if not case.slips]
    single = [case for case in faulty if len(case.slips) == 1]
    placed = [case for case in faulty if case.places]
    sizes = [sum(p.last_line - p.line + 1 for p in case.places) for case in placed]
    first = sum(case.covers(case.places[:1]) for case in placed)
    missed = Counter(
        f"{case.slips[0].get('area', '?')}/{case.slips[0].get('kind', '?')}"
        for case in single
        if case.outcome != "covered"
    )
    times = [case.seconds for case in faulty]
    return [
        share("Single slips covered within one line", single, "covered"),
        share("One of several slips covered", [c for c in faulty if c not in single], "covered"),
        share("Only wrong lines named", faulty, "wrong"),
        share("No place named", faulty, "empty"),
        share("Correct ones accused", correct, "accused"),
        f"Lines named: {mean(sizes or [0]):.1f} on average. The first place covers a slip: {first}",
        f"Single slips missed: {dict(missed.most_common())}",
        f"Diagnosing a faulty one: median {median(times):.2f} s, at most {max(times):.2f} s",
        f"Diagnosing a correct one: at most {max((c.seconds for c in correct), default=0):.2f} s",
    ]


def main() -> None:
    folders = [Path(each) for each in sys.argv[1:] if each != "--list"] or sorted(SETS.iterdir())
    for folder in folders:
        cases = grade_set(folder)
        listed = map(line_of, cases) if "--list" in sys.argv else ()
        print(f"\n{folder.name}", *listed, *figures(cases), sep="\n")


if __name__ == "__main__":
    main()
