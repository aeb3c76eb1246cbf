"""Times `grade` on a Java class with JUnit tests, beside javac and JUnit's console launcher.

The data is as for junit_suites.py. Each hand-in is the exercise's solution with members of its own.
"""

import argparse
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from benchmarks.baselines.plain_junit import by_console_launcher, write
from benchmarks.junit_suites import mutants, read_suites
from benchmarks.measure import JOBS, cpu_seconds, grade, machine
from grader.model.hand_in import Files

_CONFIG = '[[tasks]]\nname = "task"\npoints = 10\ntests = "tests"\nsolution = "solution"\n'


def made_distinct(files: Files, number: int) -> Files:
    helper = f"private int own{number};\nint helper{number}() {{ return own{number}; }}\n}}\n"
    return (replace(files[0], text=re.sub(r"\}\s*\Z", helper, files[0].text)), *files[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--exercise", default="luhn")
    parser.add_argument("--hand-ins", type=int, default=80)
    parser.add_argument("--sample", type=int, default=10, help="how many the baseline grades")
    parser.add_argument("--faulty", action="store_true", help="make every third a mutant")
    parser.add_argument("--sandbox", default="landlock")
    options = parser.parse_args()
    suite, size = read_suites(options.data)[options.exercise], options.hand_ins
    faulty = [files for _, files in mutants(suite["solution"], size)] if options.faulty else []
    programs = [
        made_distinct(
            faulty[n // 3 % len(faulty)] if faulty and n % 3 == 2 else suite["solution"], n
        )
        for n in range(size)
    ]
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "grade.toml").write_text(_CONFIG)
        write(suite["tests"], work / "tests")
        write(suite["solution"], work / "solution")
        write(programs[0], work / "first" / "student")
        for number, files in enumerate(programs):
            write(files, work / "class" / f"student{number:03}")
        # The baseline shares nothing between hand-ins, so a sample gives its time for all.
        sample = [work / "plain" / str(number) for number in range(options.sample)]
        for folder, files in zip(sample, programs, strict=False):
            write((*files, *suite["tests"]), folder)
        settings = "--config", work / "grade.toml", "--sandbox", options.sandbox
        grade(work / "first", work / "warm", *settings)  # Building the guest is part of installing.
        began, cpu_before = time.perf_counter(), cpu_seconds()
        with ThreadPoolExecutor(JOBS) as pool:
            passed = [*pool.map(by_console_launcher, sample)].count(0)
        seconds = (time.perf_counter() - began) * size / len(sample)
        cpu = (cpu_seconds() - cpu_before) / len(sample)
        ours = grade(work / "class", work / "out", *settings)
    our_cpu = ours.cpu_seconds / size
    print(f"{machine()}; {size} hand-ins of {options.exercise}, {JOBS} at a time")
    print(f"baseline {seconds:6.1f} s, {cpu:.2f} s of CPU each; {passed} of {len(sample)} pass")
    full = ours.scores.count(100)
    print(f"grade    {ours.seconds:6.1f} s, {our_cpu:.2f} s of CPU each; {full} of {size} pass")
    print(f"{seconds / ours.seconds:.1f} times as fast, and {cpu / our_cpu:.1f} times by CPU time")
    print("; ".join(f"{name} {used / size:.2f} s" for name, used in ours.cpu_parts.items()))


if __name__ == "__main__":
    main()
