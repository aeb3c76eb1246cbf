"""How pages colour Java, and the code with which they offer a maze."""

from reference.grid import Grid

SYNTAX = {
    "comment": r"//.*|/\*[^]*?(?:\*/|$)",
    "longString": r'"""[^]*?(?:"""|$)',
    "keywords": """abstract assert boolean break byte case catch char class continue default do
    double else enum extends final finally float for if implements import instanceof int interface
    long new package private protected public record return short static super switch synchronized
    this throw throws try var void volatile while yield""",
    "constants": "true false null",
}


def own_test(grid: Grid) -> str:
    rows = "".join(f'\n    + "{row}"' for row in grid.rows)
    maze = f"new de.uniwue.gdp.labyrinth.examples.ExampleMaze(cells.toCharArray(), {grid.width})"
    return (
        f'String cells = ""{rows};\nSystem.out.println(new Explorer().exploreMaze(\n    {maze}));'
    )
