"""A small course folder, graded by the real command in a process of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from grader.course.batch.order import Call, read_order
from grader.course.class_run import grade_class
from grader.resources import PACKAGE
from tests.support.sheet import RING, TEE, python_text

ROOT = PACKAGE.parent
GRADE = (sys.executable, "-m", "grader")
CONFIG = """format = 1

[[groups]]
name = "trees"
mazes = ["mazes/tee.txt"]

[[groups]]
name = "loops"
mazes = ["mazes/ring.txt"]
"""
# One run on each maze, and the probe of a second call.
RUNS = 3
_LOG_LINE = re.compile(r"^\[\d+/\d+\] (.+): .+ \((\d+) new runs?\)$", re.MULTILINE)
_TIME = re.compile(rb"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?")


def correct(seed=0):
    return python_text(seed=seed)


def half_right():
    """It scores 50: it gives up on the ring."""
    return python_text(before=f"assert maze.width() != {RING.width}")


def without_times(content):
    return _TIME.sub(b"", content)


def runs_in(log):
    """By hand-in, how many runs it needed. An unchanged one is not in the log."""
    return {name: int(count) for name, count in _LOG_LINE.findall(log)}


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str

    @property
    def runs(self):
        return runs_in(self.stderr)


class Course:
    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "reports"
        self.store = self.out / "store.sqlite"

    @classmethod
    def create(cls, folder, **explorers):
        course = cls(folder)
        course.write("grade.toml", CONFIG)
        course.write("mazes/tee.txt", TEE.text)
        course.write("mazes/ring.txt", RING.text)
        for name, text in explorers.items():
            course.hand_in(name, text)
        return course

    def copy_to(self, folder):
        return Course(Path(shutil.copytree(self.folder, folder)))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def edit(self, name, old, new):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def configure(self, text):
        self.edit("grade.toml", "format = 1\n", f"format = 1\n{text}\n")

    def hand_in(self, name, text):
        self.write(f"submissions/{name}/explorer.py", text)

    def withdraw(self, name):
        shutil.rmtree(self.folder / "submissions" / name)

    def start(self, *arguments, program=GRADE, env=None):
        """In a process group of its own, as a shell would start it."""
        return subprocess.Popen(
            [*program, *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )

    def call(self, *arguments, status=0, **options):
        outcome = finish(self.start(*arguments, **options))
        assert outcome.status == status, outcome.stderr
        assert "Traceback" not in outcome.stderr
        return outcome

    def grade(self, *arguments, **options):
        return self.call("submissions", *arguments, **options)

    def order(self, path="submissions", **options):
        call = Call(self.folder / path, self.out, jobs=1, working_folder=self.folder)
        return read_order(replace(call, **options))

    def grade_here(self, path="submissions", **options):
        """In this process, which is quicker."""
        return grade_class(self.order(path, **options))

    def runs_here(self, **options):
        """Like `grade().runs`, in this process."""
        runs = {}
        grade_class(self.order(**options), lambda done, _: runs.update({done.latest.id: done.runs}))
        return runs

    def override(self, name, decision):
        self.write("overrides.toml", f'[[override]]\nid = "{name}"\n{decision}\nreason = "Why"\n')

    def results(self):
        document = json.loads((self.out / "results.json").read_bytes())
        return {entry["id"]: entry for entry in document["submissions"]}

    def scores(self):
        return {name: entry["score"] for name, entry in self.results().items()}

    def reports(self):
        """Every file that people read, without the time of grading."""
        return {
            path.relative_to(self.out).as_posix(): without_times(path.read_bytes())
            for path in self.out.rglob("*")
            if path.is_file() and not path.name.startswith(("store.sqlite", ".lock"))
        }


def finish(process):
    try:
        stdout, stderr = process.communicate(timeout=200)
    finally:
        process.kill()
    return Outcome(process.returncode, stdout, stderr)
