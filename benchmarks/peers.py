"""Times `grade`, sandboxed and with all reports, beside the usual unsandboxed ways to grade."""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.baselines.runners import javac_job, pytest_job
from benchmarks.classes import SUITES, invent_class, write_class, write_mazes
from benchmarks.measure import JOBS, cpu_seconds, grade, machine
from grader.languages.toolchains import host_toolchain

MAZES = 20
BASELINES = {"python": ("pytest", pytest_job), "java": ("javac + java", javac_job)}


def compare(language: str, suite: str, options: argparse.Namespace, work: Path) -> None:
    size = options.hand_ins
    mazes = write_mazes(work / "mazes", MAZES, suite)
    folder = write_class(work / "class", invent_class(size, [language], faulty=options.faulty))
    name, make_job = BASELINES[language]
    # A baseline shares nothing between hand-ins, so a sample gives its time for all.
    sample = sorted(folder.iterdir())[: options.sample]
    jobs = [make_job(hand_in, mazes, work / "baseline") for hand_in in sample]
    began, cpu_before = time.perf_counter(), cpu_seconds()
    with ThreadPoolExecutor(JOBS) as pool:
        passed = sum(pool.map(lambda job: job(), jobs))
    baseline = (time.perf_counter() - began) * size / len(sample)
    print(f"{language}, {suite} mazes, {'a third faulty' if options.faulty else 'all correct'}")
    _row(name, baseline, baseline, (cpu_seconds() - cpu_before) / len(sample), passed, len(sample))
    for sandbox in options.sandbox:
        ours = grade(folder, work / sandbox, "--mazes", mazes, "--sandbox", sandbox)
        cpu = ours.cpu_seconds / size
        _row(f"grade {sandbox}", ours.seconds, baseline, cpu, ours.scores.count(100), size)
        if sandbox != "docker":
            parts = (f"{name} {1000 * used / size:.0f} ms" for name, used in ours.cpu_parts.items())
            print(f"{'':18}{'; '.join(parts)}", flush=True)


def _row(name: str, seconds: float, baseline: float, cpu: float, passed: int, of: int) -> None:
    times = f"{seconds:6.1f} s {baseline / seconds:4.1f}x {1000 * cpu:5.0f} ms of CPU each"
    print(f"  {name:<16}{times}; {passed} of {of} pass every maze", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hand-ins", type=int, default=200)
    parser.add_argument("--sample", type=int, default=36, help="how many the baselines grade")
    parser.add_argument("--language", nargs="+", choices=BASELINES, default=list(BASELINES))
    parser.add_argument("--suite", nargs="+", choices=SUITES, default=SUITES)
    parser.add_argument("--sandbox", nargs="+", default=["landlock"])
    parser.add_argument("--faulty", action="store_true", help="make every third hand-in faulty")
    options = parser.parse_args()
    print(f"{machine()}; {options.hand_ins} hand-ins, {MAZES} mazes, {JOBS} at a time")
    for language in options.language:
        host_toolchain(language)  # Building the guest is part of installing.
        for suite in options.suite:
            with tempfile.TemporaryDirectory() as work:
                compare(language, suite, options, Path(work))


if __name__ == "__main__":
    main()
