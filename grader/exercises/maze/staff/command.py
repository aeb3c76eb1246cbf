"""`grade maze`: the workshop. The maze goes to standard output, all else to standard error."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import click

from grader.config.groups import Kind, Start
from grader.config.load import load_config
from grader.errors import InputError
from grader.exercises.maze.mazes.read import MazeFile, read_maze
from grader.exercises.maze.mazes.size import Size, parse_cell, parse_size
from grader.exercises.maze.mazes.thin_form import plan_of, thin_obstacle, thin_text
from grader.exercises.maze.model.symbols import Symbols
from grader.exercises.maze.staff import images
from grader.exercises.maze.staff.generate import KINDS, STARTS, describe, generate
from grader.exercises.maze.staff.solve import METHODS, ends
from grader.exercises.maze.staff.suite.members import MAZE_SUFFIXES
from grader.files import write_atomically
from reference.direction import Cell

PATH = click.Path(path_type=Path, readable=False)
_IMAGES = {".svg": images.svg, ".png": images.png}

_file = click.argument("file", type=PATH)
_seed = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=1,
    show_default=True,
    metavar="N",
    help="The same seed gives the same maze.",
)


def _output(function: Callable[..., None]) -> Callable[..., None]:
    forms, meaning = click.Choice(["block", "thin"]), "Write a .txt, .maze, .svg or .png file."
    form = click.option("--form", type=forms, help="Walls as `#`, or as `+---+`.")
    return form(click.option("--out", type=PATH, metavar="FILE", help=meaning)(function))


@click.group("maze")
def command() -> None:
    """Generate, draw, solve and convert mazes."""


@command.command("generate")
@click.option("--kind", type=click.Choice(KINDS), default="braided", show_default=True)
@click.option(
    "--size",
    type=parse_size,
    default="31x21",
    show_default=True,
    metavar="WxH",
    help="In cells, border included.",
)
@click.option("--start", type=click.Choice(STARTS), default="any", show_default=True)
@_seed
@_output
def generate_maze(
    kind: Kind, size: Size, start: Start, seed: int, form: str | None, out: Path | None
) -> None:
    """Make a maze from a seed."""
    _check_out(out)
    try:
        grid = generate(kind, size, seed, start)
    except ValueError as error:
        raise InputError(str(error)) from error
    _write(MazeFile(grid), form, out)


@command.command()
@_file
@click.option(
    "--size", type=parse_size, metavar="WxH", help="Scale the picture to so many pixels first."
)
@click.option("--invert", is_flag=True, help="Cover the light pixels instead of the dark ones.")
@_seed
@_output
def picture(
    file: Path, size: Size | None, invert: bool, seed: int, form: str | None, out: Path | None
) -> None:
    """Make a maze whose solution shows a picture.

    FILE is a PNG or PNM file. `grade maze solve` reveals the picture.
    """
    from grader.exercises.maze.staff.picture.maze import picture_maze
    from grader.exercises.maze.staff.picture.read import read_picture

    _check_out(out, file)
    pixels = read_picture(file, size, invert=invert)
    maze = picture_maze(pixels, seed)
    _write(MazeFile(maze.grid, thin=True, gaps=maze.gaps), form, out)
    if black := sum(pixels.black):
        _say(f"The way covers {maze.covered} of {black} black pixels ({maze.covered / black:.1%}).")
    else:
        _say(f"{file}: has no black pixel, so this is an ordinary maze")


@command.command()
@_file
@_output
def show(file: Path, form: str | None, out: Path | None) -> None:
    """Check a maze file, and show it as it is graded."""
    _check_out(out, file)
    maze = _read(file)
    _write(MazeFile(maze.grid, thin=maze.thin), form, out)
    _say(*maze.notices, describe(maze.grid))


@command.command()
@_file
@click.option(
    "--method", type=click.Choice(list(METHODS)), default="breadth-first", show_default=True
)
@click.option("--to", type=parse_cell, metavar="X,Y", help="Another goal; top left is 1,1.")
@click.option("--visited", is_flag=True, help="Also mark the cells that were tried in vain.")
@_output
def solve(
    file: Path, method: str, to: Cell | None, visited: bool, form: str | None, out: Path | None
) -> None:
    """Draw a way through a maze.

    It leads from the entrance to the exit, or else from the first open cell to the last.
    """
    _check_out(out, file)
    maze = _read(file)
    start, goal = ends(maze.grid, maze.gaps)
    goal = to or goal
    if maze.grid.is_wall(goal):
        raise InputError(f"{file}: {goal} is not an open cell")
    solution = METHODS[method](maze.grid, start, goal)
    way = solution.way
    _write(maze, form, out, way, solution.visited if visited or not way else ())
    effort = f"{len(solution.visited)} of {len(maze.grid.open_cells)} open cells visited"
    if not way:
        _say(f"{method} finds no way from {start} to {goal}; {effort}")
        sys.exit(1)
    _say(f"{method}: {len(way) - 1} steps from {start} to {goal}; {effort}")


@command.command()
@_file
@_output
def convert(file: Path, form: str | None, out: Path | None) -> None:
    """Write a maze in the other form, or as an image."""
    _check_out(out, file)
    maze = _read(file)
    if form is None and not _is_image(out):
        form = "block" if maze.thin else "thin"
    _write(maze, form, out)
    if form == "block" and not _is_image(out):
        _say(*maze.notices)


def _read(file: Path) -> MazeFile:
    """In a course folder, also in the course's symbols."""
    names = load_config().settings.maze
    return read_maze(file, Symbols(names.wall, names.floor))


def _is_image(out: Path | None) -> bool:
    return out is not None and out.suffix.lower() in _IMAGES


def _check_out(out: Path | None, source: Path | None = None) -> None:
    if out is None:
        return
    if not _is_image(out) and out.suffix.lower() not in MAZE_SUFFIXES:
        raise InputError(f"{out}: the name must end in .txt, .maze, .svg or .png")
    if out.exists() and not out.is_file():
        raise InputError(f"{out}: is not a file")
    if source is not None and out.exists() and source.exists() and out.samefile(source):
        raise InputError(f"{out}: is the file being read; give --out another name")


def _write(
    maze: MazeFile,
    form: str | None,
    out: Path | None,
    way: Sequence[Cell] = (),
    visited: Iterable[Cell] = (),
) -> None:
    thin = maze.thin if form is None else form == "thin"
    if thin and (obstacle := thin_obstacle(maze.grid)):
        raise InputError(f"thin walls cannot show this maze: {obstacle}")
    # A maze file in block form has a closed border.
    gaps = maze.gaps if thin or _is_image(out) else ()
    doors = [gap for gap in gaps if way and maze.grid.neighbours(gap)[0] in (way[0], way[-1])]
    plan = plan_of(maze.grid, gaps, [*way, *doors], visited)
    if out is not None and _is_image(out):
        write_atomically(out, _IMAGES[out.suffix.lower()](plan, thin=thin))
        return
    text = thin_text(plan) if thin else "\n".join(plan)
    if out is None:
        click.echo(text)
    else:
        write_atomically(out, f"{text}\n".encode())


def _say(*lines: str) -> None:
    for line in lines:
        click.echo(line, err=True)
