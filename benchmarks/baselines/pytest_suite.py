"""What a course would give pytest: a counting maze in the student's process, a test per maze."""

import os
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

labyrinth = import_module("labyrinth")
sys.setrecursionlimit(50_000)


class CountingMaze(labyrinth.ExampleMaze):  # type: ignore[misc,name-defined]
    def __init__(self, rows: list[str]) -> None:
        super().__init__(rows, len(rows[0]))
        self.walked: Counter[tuple[int, int]] = Counter()

    def walk(self, direction: int) -> None:
        before = self._place
        super().walk(direction)
        self.walked[min(before, self._place), max(before, self._place)] += 1


@pytest.mark.timeout(5)
@pytest.mark.parametrize("path", sorted(Path(os.environ["MAZES"]).iterdir()), ids=str)
def test_maze(path: Path) -> None:
    expected = path.read_text().rstrip("\n")
    maze = CountingMaze(expected.split("\n"))
    explorer = import_module("explorer").Explorer()
    explore = getattr(explorer, "explore_maze", None) or explorer.exploreMaze
    assert explore(maze).rstrip("\n") == expected
    # Four everywhere spares the baseline the search for the start corridor.
    assert max(maze.walked.values()) <= 4
