"""Times `grade`, sandboxed and with all reports, beside the usual unsandboxed ways to grade."""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.baselines.runners import javac_job, pytest_job
from benchmarks.classes import invent_class, write_class, write_mazes
from benchmarks.measure import JOBS, grade, machine
from grader.languages.toolchains import host_toolchain

MAZES = 20
BASELINES = {"python": ("pytest", pytest_job), "java": ("javac + java", javac_job)}


def compare(language: str, size: int, faulty: bool, sandboxes: list[str], work: Path) -> None:
    mazes = write_mazes(work / "mazes", MAZES)
    folder = write_class(work / "class", invent_class(size, [language], faulty=faulty))
    name, make_job = BASELINES[language]
    jobs = [make_job(hand_in, mazes, work / "baseline") for hand_in in sorted(folder.iterdir())]
    began = time.perf_counter()
    with ThreadPoolExecutor(JOBS) as pool:
        passed = sum(pool.map(lambda job: job(), jobs))
    baseline = time.perf_counter() - began
    print(f"{language}, {'a third faulty' if faulty else 'all correct'}")
    print(f"  {name:<16}{baseline:7.1f} s        {passed} pass every maze")
    for sandbox in sandboxes:
        ours = grade(folder, work / sandbox, "--mazes", mazes, "--sandbox", sandbox)
        figures = f"{ours.seconds:7.1f} s {baseline / ours.seconds:5.1f}x"
        print(
            f"  grade {sandbox:<10}{figures} {ours.scores.count(100)} pass every maze", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hand-ins", type=int, default=200)
    parser.add_argument("--language", nargs="+", choices=BASELINES, default=list(BASELINES))
    parser.add_argument("--sandbox", nargs="+", default=["landlock"])
    parser.add_argument("--faulty", action="store_true", help="make every third hand-in faulty")
    options = parser.parse_args()
    print(f"{machine()}; {options.hand_ins} hand-ins, {MAZES} mazes, {JOBS} at a time")
    for language in options.language:
        host_toolchain(language)  # Building the guest is part of installing.
        with tempfile.TemporaryDirectory() as work:
            compare(language, options.hand_ins, options.faulty, options.sandbox, Path(work))


if __name__ == "__main__":
    main()
