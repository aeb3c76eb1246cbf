"""What the self-checks of all languages share: the public assignment, and mazes as one word."""

import base64
import re
from dataclasses import dataclass

from grader.config.settings import Settings
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.model.suite import Suite
from grader.messages import Lang, Message, message, number, translate
from reference.grid import OPEN, WALL, Grid

CODE = re.compile(r"([0-9]{1,4})x([0-9]{1,4})-([\w-]+)", re.ASCII)
"""WIDTHxHEIGHT, a dash, and in Base64 one bit for each cell inside the border. No shell minds."""
COMMAND = ("check.at_home_command", "python check.py --maze {maze}")
_LONGEST_CODE = 8000
"""Windows' cmd.exe takes lines of up to 8,191 characters."""
_FILE_NAME = "maze.txt"


@dataclass(frozen=True)
class PublicAssignment:
    settings: Settings
    suite: Suite
    hidden_percent: float
    max_time_outs: int

    @property
    def example_files(self) -> dict[str, bytes]:
        examples = enumerate(self.suite.examples, start=1)
        return {f"example{count:02}.txt": f"{grid.text}\n".encode() for count, grid in examples}

    def what_else_counts(self, lang: Lang) -> str:
        """Sentences on hidden mazes and criteria. Empty if the public mazes alone decide."""
        settings, sentences = self.settings, []
        if self.hidden_percent:
            percent = number(self.hidden_percent, lang)
            sentences.append(translate("check.hidden", lang, percent=percent))
        if settings.criteria:
            mazes, points = (
                number(n, lang) for n in (settings.automatic_points, settings.scoring.points)
            )
            sentences.append(translate("check.criteria", lang, mazes=mazes, points=points))
        return " ".join(sentences)


def at_home(language: str, grid: Grid) -> tuple[tuple[Message, str], ...]:
    """The ways to run an Explorer on this maze with the kit: an instruction, and what to paste."""
    code, ways = code_of(grid), MAZE_LANGUAGES[language].starter().WAYS_TO_RUN_A_MAZE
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
