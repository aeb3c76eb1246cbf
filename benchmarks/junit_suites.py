"""Holds the JUnit engine to plain JUnit on real suites: their solutions, and mutants of those.

The data is gzipped JSON: for each exercise its `tests`, `solution` and `starter`, as text by path.
"""

import argparse
import gzip
import hashlib
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.baselines.plain_junit import WarmJunit
from grader.config.settings import Settings
from grader.config.tasks import TaskTable
from grader.errors import GraderFailure, InputError
from grader.exercises.tests.engine import Work
from grader.exercises.tests.java.engine import JUnitEngine
from grader.exercises.tests.java.patching import UNNAMED
from grader.exercises.tests.material import Material
from grader.exercises.tests.records import Verdict
from grader.languages.java.outline import outline
from grader.model.hand_in import DataFile, Files, SourceFile
from grader.runner.sandbox_choice import make_sandbox
from grader.runner.workbench import Workbench

_SWAPS = {
    **{" == ": " != ", " != ": " == ", " < ": " <= ", " <= ": " < ", " > ": " >= ", " >= ": " > "},
    **{
        " - ": " + ",
        " * ": " + ",
        " && ": " || ",
        " || ": " && ",
        "true": "false",
        "false": "true",
    },
    **{"0": "1", "1": "2", "2": "3"},
}
_SWAPPED = re.compile("|".join(re.escape(s) if " " in s else rf"\b{s}\b" for s in _SWAPS))


def read_suites(path: Path) -> dict[str, dict[str, Files]]:
    return {
        name: {role: tuple(SourceFile(*f) for f in files.items()) for role, files in each.items()}
        for name, each in json.loads(gzip.decompress(path.read_bytes())).items()
    }


def as_data(files: Files) -> tuple[DataFile, ...]:
    return tuple(DataFile(file.path, file.text.encode()) for file in files)


def mutants(files: Files, count: int) -> Iterator[tuple[str, Files]]:
    places = [(f, found) for f in files for found in _SWAPPED.finditer(outline(f.text).code)]
    for file, found in random.Random(0).sample(places, min(count, len(places))):
        text = file.text[: found.start()] + _SWAPS[found[0]] + file.text[found.end() :]
        name = f"{file.path}:{outline(file.text).line_at(found.start())} {found[0].strip()}"
        yield name, tuple(replace(f, text=text) if f is file else f for f in files)


def plain_outcomes(plain: WarmJunit, files: Files, cache: Path | None) -> dict[str, bool]:
    kept = cache and cache / hashlib.sha256(repr(files).encode()).hexdigest()
    if kept and kept.exists():
        return dict(json.loads(kept.read_bytes()))
    outcomes = plain.outcomes(files)
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(outcomes))
    return outcomes


def compare(
    bench: Workbench, plain: WarmJunit, suite: dict[str, Files], options: argparse.Namespace
) -> tuple[Counter[str], list[str]]:
    """What was compared, and the differences. Raises InputError if the suite is refused."""
    table = TaskTable("task", 1, tests="tests", solution="solution")
    tests, solution = as_data(suite["tests"]), as_data(suite["solution"])
    engine = JUnitEngine(bench, Material(table, "java", tests, (), solution))
    plan = engine.survey()
    keys = {test.name: test.key.replace(UNNAMED, "") for test in plan.tests}
    # The survey has graded the solution as a hand-in, and it has passed every test.
    theirs = plain_outcomes(plain, (*suite["solution"], *suite["tests"]), options.cache)
    differences = [] if theirs == dict.fromkeys(keys.values(), True) else [f"solution: {theirs}"]
    counts = Counter(programs=1, outcomes=len(theirs))
    starters = [("starter", suite["starter"])] if options.starter else []
    for label, files in (*starters, *mutants(suite["solution"], options.mutants)):
        theirs = plain_outcomes(plain, (*files, *suite["tests"]), options.cache)
        if theirs:
            names = [name for name, key in keys.items() if key in theirs]
            with closing(engine.sit(plan, Work(files))) as sitting:
                results = sitting.run(names)
            counts.update(
                programs=1, outcomes=len(results), failing=[*theirs.values()].count(False)
            )
            differences += [
                f"{label}: {each}"[:600]
                for each in results
                if (each.verdict is Verdict.PASSED) != theirs[keys[each.name]]
            ]
    return counts, differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", help="names of exercises")
    parser.add_argument("--mutants", type=int, default=2, help="per suite")
    parser.add_argument("--starter", action="store_true", help="compare the starters too")
    parser.add_argument("--cache", type=Path, help="a folder for plain JUnit's outcomes")
    parser.add_argument("--sandbox", default="landlock")
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    with (
        closing(Workbench(Settings(), make_sandbox(options.sandbox))) as bench,
        closing(WarmJunit()) as plain,
    ):
        for name, suite in read_suites(options.data).items():
            if options.only and name not in options.only:
                continue
            try:
                counts, notes = compare(bench, plain, suite, options)
                verdict = "differ" if notes else "agree"
            except (InputError, GraderFailure) as error:
                counts, notes, verdict = Counter(), [str(error)], "refused"
            totals += counts + Counter([verdict, "suites"])
            print("\n    ".join([f"{name}: {verdict}", *notes[:3]]), flush=True)
    print(", ".join(f"{count} {what}" for what, count in totals.items()))


if __name__ == "__main__":
    main()
