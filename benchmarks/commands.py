"""Times each command of a course's week, on its sample class and on a large Moodle download."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.classes import make_course, write_class, write_download
from benchmarks.measure import GRADE, JOBS, cpu_seconds, machine
from grader.config.load import FILE_NAME, load_config
from grader.exercises.registry import wanted_by
from grader.intake.collect import collect_hand_ins


class Stopwatch:
    def __init__(self, course: Path, runs: int) -> None:
        self._course, self._runs = course, runs

    def time(self, label: str, *command: str | Path, once: bool = False) -> None:
        walls, cpus = [], []
        for _ in range(1 if once else self._runs):
            began, cpu_before = time.perf_counter(), cpu_seconds()
            done = subprocess.run(command, cwd=self._course, capture_output=True, text=True)
            walls.append(time.perf_counter() - began)
            cpus.append(cpu_seconds() - cpu_before)
            if done.returncode > 1 or "Traceback" in done.stderr:
                sys.exit(f"{label} failed:\n{done.stderr[-2000:]}")
        print(f"  {label:<34}{median(walls):7.2f} s, {median(cpus):7.2f} s of CPU", flush=True)


def time_class(watch: Stopwatch, hand_ins: Path, sandbox: str) -> None:
    out = hand_ins.with_suffix("")
    grade = *GRADE, hand_ins, "--out", out, f"--jobs={JOBS}", f"--sandbox={sandbox}"
    watch.time("grade", *grade, once=True)
    watch.time("grade, unchanged", *grade)
    for lms in ("moodle", "gradescope"):
        watch.time(f"export {lms}", *GRADE, "export", lms, "--reports", out, "--anyway", once=True)
    watch.time("similarity", *GRADE, "similarity", hand_ins, "--out", out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", help="maze, an example's name, or a course with submissions/")
    parser.add_argument("--hand-ins", type=int, default=200)
    parser.add_argument("--runs", type=int, default=3, help="of the commands that store nothing")
    parser.add_argument("--sandbox", default="landlock")
    options = parser.parse_args()
    print(f"{machine()}; {options.course}, {JOBS} at a time")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        watch = Stopwatch(course := make_course(options.course, work / "course"), options.runs)
        # Building the guests is part of installing.
        subprocess.run([*GRADE, "kit", "--out", work / "kit"], cwd=course, capture_output=True)
        watch.time("kit", *GRADE, "kit", "--out", work / "kit")
        for platform in ("gradescope", "vpl"):
            watch.time(f"package {platform}", *GRADE, "package", platform)
        wanted = wanted_by(load_config(course / FILE_NAME))
        samples = collect_hand_ins(course / "submissions", wanted)
        print(f"a download of {len(samples)}")
        time_class(watch, write_download(work / "small.zip", samples), options.sandbox)
        results = json.loads((work / "small/results.json").read_bytes())["submissions"]
        full = {each["name"].rpartition(" ")[0]: each for each in results if each["score"] == 100}
        correct = [each for each in samples if each.id in full]
        print("one correct hand-in")
        for language, hand_in in {full[each.id]["language"]: each for each in correct}.items():
            (project,) = write_class(work / "kit" / f"own-{language}", [hand_in]).iterdir()
            watch.time(f"check, {language}", sys.executable, work / "kit/check.py", project)
        print(f"a download of {options.hand_ins} correct ones")
        copies = list(islice(cycle(correct), options.hand_ins))
        time_class(watch, write_download(work / "large.zip", copies), options.sandbox)


if __name__ == "__main__":
    main()
