"""Hypothesis strategies for mazes. They share no code with the generators or the readers."""

from hypothesis import strategies as st

from reference.direction import START
from reference.grid import Grid


def grid_of(width, height, open_cells):
    return Grid(
        tuple(
            "".join(" " if (x, y) in open_cells else "#" for x in range(width))
            for y in range(height)
        )
    )


def reachable(cells, origin=START):
    reached, pending = {origin}, [origin]
    while pending:
        x, y = pending.pop()
        new = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & cells - reached
        reached |= new
        pending += new
    return reached


def has_junction(grid):
    return any(map(grid.is_junction, grid.open_cells))


@st.composite
def _floor_plans(draw, max_width, max_height):
    """Grows an open region from the start. Any connected floor plan can come of it."""
    width, height = draw(st.integers(4, max_width)), draw(st.integers(4, max_height))
    random = draw(st.randoms(use_true_random=True))
    # The chance of opening a cell that closes a loop: from trees to halls.
    loops = draw(st.sampled_from([0.3, 0.0, 0.1, 0.6, 0.95]))
    cells, tried, frontier = set(), set(), [START]
    while frontier:
        x, y = cell = frontier.pop(random.randrange(len(frontier)))
        if cell in tried or not (0 < x < width - 1 and 0 < y < height - 1):
            continue
        tried.add(cell)
        around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        chance = loops if len(cells.intersection(around)) > 1 else 0.85
        if cell == START or random.random() < chance:
            cells.add(cell)
            frontier += around
    return grid_of(width, height, cells)


@st.composite
def lattice_grids(draw, max_columns=6, max_rows=5):
    """Valid mazes that thin walls can show: corridors one cell wide, with or without loops."""
    columns, rows = draw(st.integers(3, max_columns)), draw(st.integers(2, max_rows))
    random = draw(st.randoms(use_true_random=True))
    loops = draw(st.sampled_from([0.0, 0.2, 0.7]))
    part = {(x, y): (x, y) for x in range(1, 2 * columns, 2) for y in range(1, 2 * rows, 2)}
    pairs = [((x, y), b) for x, y in part for b in ((x + 2, y), (x, y + 2)) if b in part]
    random.shuffle(pairs)
    cells = set(part)
    for a, b in pairs:
        if part[a] != part[b] or random.random() < loops:
            cells.add(((a[0] + b[0]) // 2, (a[1] + b[1]) // 2))
            part = {cell: part[a] if old == part[b] else old for cell, old in part.items()}
    grid = grid_of(2 * columns + 1, 2 * rows + 1, cells)
    if has_junction(grid):
        return grid
    return grid_of(grid.width, grid.height, cells | {(2, 1), (4, 1), (3, 2)})


def valid_grids(max_width=13, max_height=11):
    """Any valid maze: closed border, open start, connected, with a junction."""
    plans = _floor_plans(max_width, max_height).filter(has_junction)
    if max_width < 7 or max_height < 5:
        return plans
    return st.one_of(plans, lattice_grids((max_width - 1) // 2, (max_height - 1) // 2))
