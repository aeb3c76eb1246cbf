"""Describes a maze in the terms that matter when choosing it for a suite."""

from collections import Counter

from grader.config.groups import Start
from reference.direction import START
from reference.grid import Grid


def describe(grid: Grid) -> str:
    exits = Counter(len(grid.neighbours(cell)) for cell in grid.open_cells)
    return (
        f"{grid.width}x{grid.height} cells; paths: {grid.path_count}, "
        f"junctions: {exits[3] + exits[4]}, dead ends: {exits[1]}, "
        f"loops: {loop_count(grid)}, start: {kind_of_start(grid)}"
    )


def loop_count(grid: Grid) -> int:
    """How many paths could be closed without cutting a cell off. A 2x2 room is one loop."""
    return grid.path_count - len(grid.open_cells) + 1


def kind_of_start(grid: Grid) -> Start:
    east, south = (START[0] + 1, START[1]), (START[0], START[1] + 1)
    if grid.is_wall(south):
        return "facing-wall"
    if grid.is_wall(east):
        return "dead-end"
    reached, pending = {START, south}, [south]
    while pending and east not in reached:
        new = set(grid.neighbours(pending.pop())) - reached
        reached |= new
        pending += new
    return "loop" if east in reached else "bridge"
