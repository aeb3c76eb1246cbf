"""Times `grade review` in a browser, in a large class that is nearly marked."""

import argparse
import shutil
import subprocess
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.classes import invent_class, write_class, write_mazes
from benchmarks.measure import GRADE, machine
from benchmarks.pytest_class import write_course
from grader.config.load import load_config
from grader.course.marking import changes
from grader.exercises.registry import wanted_by
from grader.files import write_atomically
from grader.intake.collect import collect_hand_ins
from grader.model.hand_in import HandIn

OPENED, SAVES = 10, 30
CONFIG = """[scoring]
points = 12
round_to = 0.5
[[criteria]]
name = "style"
points = 2
[course]
roster = "roster.csv"
deadline = "2026-01-12"
late_penalty_per_day = 10
tutors = ["Kim", "Lee", "Mo", "Noa", "Ola", "Pat"]
"""
COMMENT = {"line": 3, "text": "This name says little."}
MARKS = {"criteria.style": 1.5, "reviewed": True}


def mark(folder: Path, hand_in: HandIn, saves: int) -> None:
    """With a save for each mark, as a tutor would. Those beyond `MARKS` are line comments."""
    before: tuple[str, ...] = ()
    comment = {"path": hand_in.files[0].path, **COMMENT}
    comments = {f"line_comments.{number:08}": comment for number in range(saves - len(MARKS))}
    for number, (key, value) in enumerate((comments | MARKS).items()):
        name, digest = f"{number:06}-{hand_in.id}", hand_in.digest[:12]
        made = (
            changes.Change(id=hand_in.id, key=key, value=value),
            changes.Change(id=hand_in.id, key=changes.DIGEST, value=digest, replaces=before),
        )
        saved = changes.Saved(format=changes.FORMAT, at=datetime.now(UTC), change=made)
        write_atomically(folder / f"{name}.toml", changes.encoded(saved))
        before = (name,)


def make_course(folder: Path, size: int, mazes: int, saves: int) -> None:
    """With no mazes, it is a sheet of pytest tests."""
    config = folder / "grade.toml"
    if mazes:
        # Grading is not what is timed. Only the hand-ins that are opened need to be of every kind.
        opened = invent_class(min(size, OPENED + 1), ("python", "java"), faulty=True)
        others = invent_class(size - len(opened), ("python",), faulty=False)
        write_class(folder / "class", opened + others)
        write_mazes(folder / "mazes", mazes)
    else:
        write_course(folder, size, hidden=5, faulty=False)
    config.write_text(CONFIG + ("" if mazes else config.read_text()))
    hand_ins = collect_hand_ins(folder / "class", wanted_by(load_config(config)))
    rows = "".join(f"{each.id},Student {each.id},2026-01-12 10:00\n" for each in hand_ins)
    (folder / "roster.csv").write_text("id,name,submitted\n" + rows)
    for each in hand_ins[1:]:
        mark(folder / "marking" / changes.FOLDER, each, saves)
    command = [*GRADE, "class", *["--mazes", "mazes"] * bool(mazes)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def time_save(page: Page, points: int) -> float:
    """From Enter in a criterion's field until the page shows the new points."""
    page.fill("#criteria .number", str(points))
    start = time.perf_counter()
    page.keyboard.press("Enter")
    page.wait_for_function("(p) => points.textContent.trim() == p", arg=10 + points)
    return time.perf_counter() - start


def time_key(page: Page, key: str) -> float:
    start = time.perf_counter()
    with page.expect_navigation():
        page.keyboard.press(key)
    return time.perf_counter() - start


def report(what: str, times: list[float]) -> None:
    print(f"{what}: median {median(times):.2f} s, slowest of {len(times)} {max(times):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1000)
    parser.add_argument("--saves", type=int, default=10, help="for each hand-in")
    parser.add_argument("--mazes", type=int, default=5, help="0 for a sheet of pytest tests")
    options = parser.parse_args()
    print(f"{machine()}; {options.size} hand-ins, each with {options.saves} saves")
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        make_course(Path(work), options.size, options.mazes, options.saves)
        began = time.perf_counter()
        with subprocess.Popen(
            [*GRADE, "review"], cwd=work, stdout=subprocess.PIPE, text=True
        ) as app:
            try:
                assert app.stdout
                address = app.stdout.readline().strip()
                print(f"the start: {time.perf_counter() - began:.2f} s")
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(bypass_csp=True)  # For wait_for_function.
                page.goto(address)
                time_key(page, "s")
                process = psutil.Process(app.pid)
                before = sum(process.cpu_times()[:2])
                report("a save", [time_save(page, number % 3) for number in range(SAVES)])
                spent = sum(process.cpu_times()[:2]) - before
                print(f"the app's CPU time for a save: {1000 * spent / SAVES:.0f} ms")
                report("the next hand-in", [time_key(page, "j") for _ in range(OPENED)])
                report("the whole queue", [time_key(page, "q") for _ in range(3)])
            finally:
                app.kill()  # It would otherwise publish the whole class again.


if __name__ == "__main__":
    main()
