"""Runs the real `grade` command, and measures it from outside."""

import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

JOBS = 2
GRADE = (sys.executable, "-m", "grader")


@dataclass(frozen=True)
class Measured:
    seconds: float
    cpu_seconds: float
    """Of all its processes, but not of containers or their engine."""
    cpu_parts: dict[str, float]
    scores: list[float]
    grader_mb: float
    """The peak of the main process and its workers together."""
    total_mb: float
    """The same with compilers, guests and launchers."""


def grade(hand_ins: Path, out: Path, *options: str | Path, memory: bool = False) -> Measured:
    command = [*GRADE, hand_ins, "--out", out, f"--jobs={JOBS}", *options]
    peaks = [(0.0, 0.0)]
    with tempfile.TemporaryFile() as log:
        began, cpu_before = time.perf_counter(), cpu_seconds()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=log)
        main, own = psutil.Process(process.pid), {process.pid: 0.0}
        while process.returncode is None:
            own |= _own_cpu_seconds(main)
            peaks += [_memory_mb(process.pid)] if memory else []
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25 if memory else 0.1)
        seconds = time.perf_counter() - began
        if process.returncode:
            log.seek(0)
            sys.exit(f"grade failed:\n{log.read().decode()[-2000:]}")
    results = json.loads((out / "results.json").read_bytes())
    scores = [each["score"] for each in results["submissions"]]
    # The workers that grade are started before those that write pages.
    first, *workers = own.values()
    total, grading = cpu_seconds() - cpu_before, sum(workers[:JOBS])
    parts = {
        "guests and compiler": total - sum(own.values()),
        "referee, rules and diagnosis": grading,
        "pages": sum(workers[JOBS:]),
        "start, intake and store": first,
    }
    return Measured(seconds, total, parts, scores, *map(max, zip(*peaks, strict=True)))


def cpu_seconds() -> float:
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}"


def _own_cpu_seconds(main: psutil.Process) -> dict[int, float]:
    """Of the command and its workers, by process id."""
    found = {}
    with suppress(psutil.Error, OSError):
        children = Path(f"/proc/{main.pid}/task/{main.pid}/children").read_text().split()
        for process in (main, *(psutil.Process(int(pid)) for pid in children)):
            if process.cmdline() == main.cmdline():
                found[process.pid] = sum(process.cpu_times()[:2])
    return found


def _memory_mb(pid: int) -> tuple[float, float]:
    """Proportional set sizes, which count shared pages once."""
    grader = total = 0.0
    with suppress(psutil.Error):
        main = psutil.Process(pid)
        for process in (main, *main.children(recursive=True)):
            with suppress(psutil.Error):
                size = process.memory_full_info().pss / 1e6
                total += size
                grader += size if "grader" in process.cmdline() else 0
    return grader, total
