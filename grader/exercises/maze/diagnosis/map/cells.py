"""Compares a returned map with the expected one, cell by cell."""

from collections import Counter
from itertools import product

from grader.exercises.maze.diagnosis.mistake import Mistake, Params, place
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.symbols import named
from grader.exercises.maze.rules import normalise_map
from reference.direction import START, Cell, Heading
from reference.grid import OPEN, WALL, Grid

_FILLERS = "?\0"


def returned_text(attempt: Attempt) -> str:
    """Cut to a few times the maze's size, which bounds the work that a huge text can cause."""
    return normalise_map(attempt.drawn[: 8 * len(attempt.maze.expected) + 1000])


def returned_rows(attempt: Attempt) -> list[str]:
    return returned_text(attempt).split("\n")


def cells_showing(rows: list[str], symbol: str) -> set[Cell]:
    return {(x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s == symbol}


def as_found(attempt: Attempt, part: str) -> Params:
    """Names a part of `attempt.drawn` as it was returned, with invisible characters visible."""
    text = attempt.maze.symbols.write(part)
    if name := {" ": "space", "\0": "unset"}.get(text):
        return {"found": "", "found_key": f"findings.{name}"}
    shown = "".join(s if s.isprintable() else ascii(s)[1:-1] for s in text[:30])
    return {"found": f'"{shown}"', "found_key": "findings.nothing"}


def sizes(attempt: Attempt) -> Params:
    """Of the whole text, and not of the part that is analysed."""
    grid, rows = attempt.maze.grid, normalise_map(attempt.drawn).split("\n")
    return {
        "columns": max(map(len, rows)),
        "rows": len(rows),
        "width": grid.width,
        "height": grid.height,
    }


def describe_difference(attempt: Attempt) -> Mistake:
    """The plain fact about a wrong map."""
    rows = returned_rows(attempt)
    if rows == [""]:
        return Mistake("wrong_map", attempt, "empty")
    if wrong := wrong_cells(attempt, rows):
        return _at_first_cell("wrong_map", "", attempt, wrong)
    if not attempt.run.returned_in_full or len(attempt.run.returned or "") > 100_000:
        return Mistake("wrong_map", attempt, "long")
    variant = "size" if len(set(map(len, rows))) == 1 else "ragged"
    return Mistake("wrong_map", attempt, variant, sizes(attempt))


def symbol_mistakes(attempt: Attempt) -> list[Mistake]:
    """For a map that has every wall and every open cell in its place."""
    rows = returned_rows(attempt)
    wrong = wrong_cells(attempt, rows)
    if not wrong:
        return []
    grid = attempt.maze.grid
    in_sight = {c: s for c, s in wrong.items() if c in grid.open_cells or grid.neighbours(c)}
    if not in_sight:
        return (
            [_at_first_cell("unknown_cells", "", attempt, wrong)]
            if _all_unseen(grid, wrong)
            else []
        )
    floor = Counter(rows[y][x] for x, y in grid.open_cells)
    walls = {rows[y][x] for x, y in _walls_in_sight(grid)}
    if not walls.isdisjoint(floor):
        return []
    fillers = set(attempt.maze.symbols.read(_FILLERS)) - {WALL, OPEN}
    fillers |= {s for cell, s in wrong.items() if cell not in in_sight}
    if (OPEN in floor and WALL in walls and fillers.issuperset(in_sight.values())) or (
        floor.keys() == {OPEN} and WALL in walls
    ):
        return []
    variant = "exchanged" if walls == {OPEN} and WALL in floor else ""
    return [_at_first_cell("wrong_symbols", variant, attempt, in_sight)]


def gap_mistakes(attempt: Attempt) -> list[Mistake]:
    """For a map of the right size in which some cells were not drawn."""
    rows = returned_rows(attempt)
    wrong = wrong_cells(attempt, rows)
    if not wrong:
        return []
    grid = attempt.maze.grid
    floor = {cell: symbol for cell, symbol in wrong.items() if cell in grid.open_cells}
    walls = {c: s for c, s in wrong.items() if c not in floor and grid.neighbours(c)}
    if floor and OPEN in walls.values():
        return []
    if floor:
        return [_at_first_cell("missing_cells", _what_is_missing(attempt, floor), attempt, floor)]
    on_border = all(x in (0, grid.width - 1) or y in (0, grid.height - 1) for x, y in walls)
    if on_border and len(wrong) >= min(grid.width, grid.height) and len(walls) > 2:
        return [_at_first_cell("border", "open", attempt, wrong)]
    if walls and OPEN not in walls.values():
        return [_at_first_cell("unknown_cells", "in_sight", attempt, walls)]
    return []


def _all_unseen(grid: Grid, wrong: dict[Cell, str]) -> bool:
    """A space may be a stray write. As a filler it shows in all unseen walls, or all inner ones."""
    if set(wrong.values()) != {OPEN}:
        return True
    unseen = set(product(range(grid.width), range(grid.height))) - grid.open_cells
    unseen -= _walls_in_sight(grid)
    inside = {(x, y) for x, y in unseen if 0 < x < grid.width - 1 and 0 < y < grid.height - 1}
    return set(wrong) in (unseen, inside)


def _what_is_missing(attempt: Attempt, floor: dict[Cell, str]) -> str:
    if floor.keys().isdisjoint(cells_stood_on(attempt)):
        return "not_entered"
    if floor.keys() == {START}:
        return "start"
    grid = attempt.maze.grid
    exits = {min(len(grid.neighbours(cell)), 3) for cell in floor}
    return "dead_ends" if exits == {1} else "junctions" if exits == {3} else ""


def _walls_in_sight(grid: Grid) -> set[Cell]:
    return {side.step(cell) for cell in grid.open_cells for side in Heading} - grid.open_cells


def wrong_cells(attempt: Attempt, rows: list[str]) -> dict[Cell, str] | None:
    """In reading order. None if the sizes differ."""
    expected = attempt.maze.expected.split("\n")
    if list(map(len, rows)) != list(map(len, expected)):
        return None
    return {
        (x, y): symbol
        for y, (row, right_row) in enumerate(zip(rows, expected, strict=True))
        if row != right_row
        for x, symbol in enumerate(row)
        if symbol != right_row[x]
    }


def _at_first_cell(code: str, variant: str, attempt: Attempt, wrong: dict[Cell, str]) -> Mistake:
    cell, symbol = next(iter(wrong.items()))
    wall, floor = attempt.maze.symbols
    expected = wall if attempt.maze.grid.is_wall(cell) else floor
    params: Params = {"cell": place(cell), "count": len(wrong)}
    params |= named("expected", expected, "findings.expected_space")
    return Mistake(code, attempt, variant, params | as_found(attempt, symbol))
