"""Finds the one maze that a student asks for: by its name, its code from a report, or its file."""

import os
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from grader.decoding import read_text
from grader.errors import InputError
from grader.exercises.maze.kit.codes import CODE, grid_of
from grader.exercises.maze.mazes.read import MAX_BYTES, read_maze
from grader.exercises.maze.mazes.size import too_large
from grader.exercises.maze.mazes.validity import find_flaw
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.messages import Lang, translate
from grader.model.result import MAX_SCORE


def only(given: str, suite: Suite, lang: Lang) -> Suite:
    """The suite in which that maze has all the points."""
    if own := _own_maze(given, lang):
        maze = next((each for each in suite.mazes if each.grid == own.grid), own)
    else:
        # A shell completes `tee` to `../mazes/tee.txt`, which may be meant from another folder.
        names = {each.name.casefold(): each for each in suite.mazes}
        found = names.get(given.casefold()) or names.get(Path(given).stem.casefold())
        if not found:
            listed = ", ".join(each.name for each in suite.mazes)
            raise InputError(translate("check.no_such_maze", lang, name=given[:80], names=listed))
        maze = found
    return replace(suite, mazes=(replace(maze, points=Fraction(MAX_SCORE)),))


def _own_maze(given: str, lang: Lang) -> SuiteMaze | None:
    is_file = os.path.isfile(given)  # noqa: PTH113 - a code is too long a name for Path.is_file().
    code = CODE.fullmatch(read_text(Path(given), MAX_BYTES).strip() if is_file else given)
    if not (code or is_file):
        return None
    if not code:
        grid = read_maze(Path(given)).grid
        return SuiteMaze(Path(given).stem, grid, grid.text)
    name = f"{code[1]}x{code[2]}"
    try:
        grid = grid_of(code)
    except ValueError:
        raise InputError(translate("check.damaged_code", lang, name=name)) from None
    if too_large(grid.width, grid.height) or find_flaw(grid):
        raise InputError(translate("check.unfit_maze", lang, name=name))
    return SuiteMaze(name, grid, grid.text)
