"""How pages colour Python, and the code with which they offer a maze."""

from reference.grid import Grid

SYNTAX = {
    "comment": "#.*",
    "longString": r'"""[^]*?(?:"""|$)|' r"'''[^]*?(?:'''|$)",
    "keywords": """and as assert async await break class continue def del elif else except
    finally for from global if import in is lambda nonlocal not or pass raise return try
    while with yield""",
    "constants": "True False None",
}


def own_test(grid: Grid) -> str:
    rows = "".join(f'    "{row}",\n' for row in grid.rows)
    call = f"print(Explorer().explore_maze(ExampleMaze(rows, {grid.width})))"
    imports = "from explorer import Explorer\nfrom labyrinth import ExampleMaze"
    return f"{imports}\n\nrows = [\n{rows}]\n{call}"
