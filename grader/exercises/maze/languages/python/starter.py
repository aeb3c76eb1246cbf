"""Python in the students' kit: a starter, and the module `labyrinth`."""

from pathlib import Path

from grader.exercises.maze.kit.codes import example_files
from grader.exercises.maze.model.suite import Suite
from grader.student.check.manifest import KitManifest

EXPLORER = "explorer.py"
TEMPLATES = {EXPLORER: EXPLORER}


def library(manifest: KitManifest, suite: Suite, notices: list[str]) -> dict[str, bytes]:
    module = Path(__file__).with_name("guest") / "labyrinth.py"
    return example_files(suite) | {module.name: module.read_bytes()}
