"""Invented classes of any size, made of distinct copies of the sample class's hand-ins."""

import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from itertools import cycle
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.measure import GRADE
from grader.config.load import built_in_config
from grader.exercises.maze.staff.generate import KINDS, generate
from grader.exercises.maze.staff.suite.load import load_suite
from grader.exercises.registry import wanted_by
from grader.intake.collect import collect_hand_ins
from grader.model.hand_in import HandIn, SourceFile

SAMPLES = Path(__file__).parents[1] / "submissions"
SUITES = ("built-in", "generated")
CORRECT = {"python": ("chiara", "deniz", "fatima"), "java": ("ada", "bruno", "emil")}
FAULTY = {
    "python": ("hugo", "jonas", "mila", "olga", "quentin"),
    "java": ("greta", "ines", "kira", "noah", "paul"),
}


def invent_class(size: int, languages: Sequence[str], *, faulty: bool) -> list[HandIn]:
    """The languages take turns. With `faulty`, every third hand-in is."""
    right, wrong = ({name: cycle(ids) for name, ids in kind.items()} for kind in (CORRECT, FAULTY))
    return [
        _samples()[next((wrong if faulty and number % 3 == 2 else right)[language])]
        for number, language in zip(range(size), cycle(languages), strict=False)
    ]


def write_class(folder: Path, hand_ins: Sequence[HandIn]) -> Path:
    """A comment in every file keeps any cache from taking one for another."""
    for number, hand_in in enumerate(hand_ins):
        for file in hand_in.files:
            path = folder / f"{number:04}-{hand_in.id}" / file.path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(_distinct(file, number), "utf-8")
    return folder


def write_download(path: Path, hand_ins: Sequence[HandIn]) -> Path:
    """The same as a zip from Moodle."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for number, hand_in in enumerate(hand_ins, 1000):
            folder = f"{hand_in.id} {number}_{number}_assignsubmission_file"
            for file in hand_in.files:
                archive.writestr(f"{folder}/{file.path}", _distinct(file, number))
    return path


def _distinct(file: SourceFile, number: int) -> str:
    comment = "#" if file.path.endswith(".py") else "//"
    return f"{file.text}\n{comment} {number}\n"


def write_mazes(folder: Path, count: int, suite: str = "built-in") -> Path:
    """Evenly spread by size: over the built-in suite, or from 11x9 to 29x21 in every kind."""
    mazes = load_suite(built_in_config()).mazes
    folder.mkdir()
    for number, kind in zip(range(count), cycle(KINDS), strict=False):
        share = number / (count - 1)
        if suite == "built-in":
            grid = mazes[round(share * (len(mazes) - 1))].grid
        else:
            grid = generate(kind, (11 + 2 * round(9 * share), 9 + 2 * round(6 * share)), number)
        (folder / f"{number:02}.txt").write_text(grid.text + "\n")
    return folder


@cache
def _samples() -> dict[str, HandIn]:
    return {
        hand_in.id: hand_in for hand_in in collect_hand_ins(SAMPLES, wanted_by(built_in_config()))
    }


def make_course(name: str, folder: Path) -> Path:
    """`name` is "maze", an example's name or a course folder. Its class is in `submissions`."""
    if Path(name, "grade.toml").exists():
        return shutil.copytree(Path(name), folder)
    example = [] if name == "maze" else ["--example", name]
    subprocess.run([*GRADE, "init", folder, *example], check=True, capture_output=True)
    if name == "maze":
        shutil.copytree(SAMPLES, folder / "submissions", dirs_exist_ok=True)
    return folder
