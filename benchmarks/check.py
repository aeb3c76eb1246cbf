"""Times the self-checks in a kit, after their first run, and `grade --help`."""

import os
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


def class_check(kit: Path, project: Path) -> float:
    """From the start of the JVM, as after an IDE's build."""
    jar, sources = kit / "java/lib/labyrinth.jar", project.rglob("*.java")
    subprocess.run(
        ["javac", "-encoding", "UTF-8", "-cp", jar, "-d", project / "out", *sources], check=True
    )
    return seconds(
        "java", "-cp", f"out{os.pathsep}{jar}", "de.uniwue.gdp.labyrinth.Check", cwd=project
    )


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
        for name in ("ada", "greta"):
            print(f"The class Check, {students[name]}: {class_check(kit, kit / name):.2f} s")


if __name__ == "__main__":
    main()
