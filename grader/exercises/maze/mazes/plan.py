"""A maze as it is about to be written: with its gaps open and a way drawn in."""

from collections.abc import Iterable

from reference.direction import Cell
from reference.grid import OPEN, Grid

WAY, VISITED = "*", "."

Plan = list[str]
"""Rows of walls, open cells, WAY and VISITED."""


def plan_of(
    grid: Grid, gaps: Iterable[Cell] = (), way: Iterable[Cell] = (), visited: Iterable[Cell] = ()
) -> Plan:
    rows = [list(row) for row in grid.rows]
    for symbol, cells in ((OPEN, gaps), (VISITED, visited), (WAY, way)):
        for x, y in cells:
            rows[y][x] = symbol
    return ["".join(row) for row in rows]
