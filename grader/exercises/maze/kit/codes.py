"""A maze as one word, and how a report tells students to run it at home."""

import base64
import re

from grader.messages import Message, message
from reference.grid import OPEN, WALL, Grid

CODE = re.compile(r"([0-9]{1,4})x([0-9]{1,4})-([\w-]+)", re.ASCII)
"""WIDTHxHEIGHT, a dash, and in Base64 one bit for each cell inside the border. No shell minds."""
_COMMAND = ("check.at_home_command", "python check.py --maze {maze}")
_WAYS = {
    "java": (("check.at_home_java", 'Check.main("{maze}");'), _COMMAND),
    "python": (_COMMAND, ("check.at_home_python", "python -m pytest --pdb --maze-only {maze}")),
}
_LONGEST_CODE = 8000
"""Windows' cmd.exe takes lines of up to 8,191 characters."""
_FILE_NAME = "maze.txt"


def at_home(language: str, grid: Grid) -> tuple[tuple[Message, str], ...]:
    """The ways to run an Explorer on this maze with the kit: an instruction, and what to paste."""
    code, ways = code_of(grid), _WAYS[language]
    if len(code) <= _LONGEST_CODE:
        return tuple((message(key), line.format(maze=code)) for key, line in ways)
    saving = message("check.at_home_file", name=_FILE_NAME), code
    return saving, *((message(key), line.format(maze=_FILE_NAME)) for key, line in ways)


def code_of(grid: Grid) -> str:
    inside = "".join(row[1:-1] for row in grid.rows[1:-1])
    bits = int(inside[::-1].replace(WALL, "0").replace(OPEN, "1"), 2)
    encoded = base64.urlsafe_b64encode(bits.to_bytes((len(inside) + 7) // 8, "little"))
    return f"{grid.width}x{grid.height}-{encoded.decode().rstrip('=')}"


def grid_of(code: re.Match[str]) -> Grid:
    """Raises ValueError if the code is cut short. It does not check the floor plan."""
    columns, rows = int(code[1]) - 2, int(code[2]) - 2
    data = base64.urlsafe_b64decode(f"{code[3]}==")
    if min(columns, rows) < 1 or len(data) != (columns * rows + 7) // 8:
        raise ValueError("the code is cut short")
    bits = f"{int.from_bytes(data, 'little'):0{columns * rows}b}"[::-1]
    inside, border = bits.replace("0", WALL).replace("1", OPEN), WALL * (columns + 2)
    lines = (WALL + inside[y * columns : (y + 1) * columns] + WALL for y in range(rows))
    return Grid((border, *lines, border))
