"""Finds, reads and generates the mazes of a group, and names them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.config.groups import Group
from grader.config.load import Config
from grader.config.seed import Seed, load_seed
from grader.errors import InputError
from grader.exercises.maze.mazes.read import read_maze
from grader.exercises.maze.mazes.size import parse_size
from grader.exercises.maze.model.symbols import Symbols
from grader.exercises.maze.staff.generate import generate
from grader.files import is_clutter
from grader.messages import Message, message
from reference.grid import Grid

MAZE_SUFFIXES = (".txt", ".maze", "")
_PROSE = ("readme", "license", "licence", "liesmich")


def maze_files(folder: Path) -> tuple[list[Path], list[Message]]:
    """The files by name, and a notice for each thing that a person might have meant as one."""
    try:
        entries = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        raise InputError(f"{folder}: cannot be read as a folder: {error.strerror}") from error
    files, notices = [], []
    for path in entries:
        if is_clutter(path.name):
            continue
        if path.is_dir():
            notices.append(message("notices.skipped_folder", path=str(path)))
        elif path.stem.lower() in _PROSE:
            notices.append(message("notices.skipped_prose", path=str(path)))
        elif path.suffix.lower() not in MAZE_SUFFIXES:
            notices.append(message("notices.skipped_suffix", path=str(path)))
        else:
            files.append(path)
    if not files:
        raise InputError(f"{folder}: holds no maze file (*.txt or *.maze)")
    return files, notices


@dataclass(frozen=True)
class Member:
    name: str
    grid: Grid
    origin: str
    """Where it comes from, for messages to the TA."""


class Members:
    """Gathers the notices on the way. The seed is read only when a hidden maze needs it."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self.notices: list[Message] = []

    def of_group(self, group: Group) -> list[Member]:
        members = []
        for name in group.mazes:
            path = self._config.resolve(name)
            members += self.of_folder(path) if path.is_dir() else [self.of_file(path)]
        members += self._generated(group)
        if not group.hidden:
            return members
        # Students see these names, and a file's name or a recipe would describe the maze.
        digits = len(str(len(members)))
        return [
            replace(member, name=f"{group.name}-{number:0{digits}}")
            for number, member in enumerate(members, start=1)
        ]

    def of_folder(self, folder: Path) -> list[Member]:
        files, notices = maze_files(folder)
        self.notices += notices
        return [self.of_file(path) for path in files]

    def of_file(self, path: Path) -> Member:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: is not a file")
        names = self._config.settings.maze
        maze = read_maze(path, Symbols(names.wall, names.floor))
        if maze.gaps:
            self.notices.append(
                message("notices.gaps_closed", path=str(path), count=len(maze.gaps))
            )
        name = path.stem.encode(errors="replace").decode()
        return Member(name, maze.grid, str(path))

    def _generated(self, group: Group) -> Iterator[Member]:
        repeats: Counter[object] = Counter()
        for position, recipe in enumerate(group.generate, start=1):
            origin = f"{self._config.path}: group `{group.name}`, generate[no. {position}]"
            for number in range(recipe.seed, recipe.seed + recipe.count):
                try:
                    size = parse_size(recipe.size)
                    # The position is no part of the label, so a new recipe changes no other maze.
                    label = (group.name, recipe.kind, *size, recipe.start, number)
                    repeats[label] += 1
                    seed = self._seed.derive(*label, repeats[label]) if group.hidden else number
                    grid = generate(recipe.kind, size, seed, recipe.start)
                except ValueError as error:
                    raise InputError(f"{origin}: {error}") from error
                start = "" if recipe.start == "any" else f"-{recipe.start}"
                yield Member(f"{recipe.kind}-{size[0]}x{size[1]}{start}-{number}", grid, origin)

    @cached_property
    def _seed(self) -> Seed:
        seed = load_seed(self._config)
        self.notices += seed.notices
        return seed
