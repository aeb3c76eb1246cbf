"""Times a student's self-check in a kit, after its first run, and `grade --help`."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.classes import SAMPLES
from benchmarks.measure import GRADE, machine

REPEATS = 9


def seconds(*command: str | Path, cwd: Path) -> float:
    times = []
    for _ in range(REPEATS + 1):
        began = time.perf_counter()
        finished = subprocess.run(command, cwd=cwd, capture_output=True)
        times.append(time.perf_counter() - began)
        if finished.returncode > 1:
            sys.exit(finished.stderr.decode())
    return median(times[1:])


def main() -> None:
    print(f"{machine()}; the median of {REPEATS}")
    with tempfile.TemporaryDirectory() as work:
        kit = Path(work, "kit")
        subprocess.run([*GRADE, "kit", "--out", kit], cwd=work, check=True, capture_output=True)
        print(f"grade --help: {seconds(*GRADE, '--help', cwd=kit):.2f} s")
        students = {"chiara": "Python, correct", "hugo": "Python, faulty"}
        students |= {"ada": "Java, correct", "greta": "Java, faulty"}
        for name, label in students.items():
            project = shutil.copytree(SAMPLES / name, kit / name)
            print(f"{label}: {seconds(sys.executable, kit / 'check.py', cwd=project):.2f} s")


if __name__ == "__main__":
    main()
