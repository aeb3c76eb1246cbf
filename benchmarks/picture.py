"""Times picture mazes, from the file to the finished grid: python -m benchmarks.picture"""

import time
from collections.abc import Callable

from grader.exercises.maze.staff.picture.maze import picture_maze
from grader.exercises.maze.staff.picture.read import Picture, read_picture
from grader.resources import data_path

SIDES = (100, 200, 400)


def _cat(side: int) -> Picture:
    return read_picture(data_path("fixtures/pictures/cat.png"), (side, side))


def _black(side: int) -> Picture:
    return Picture(side, side, b"\1" * side * side)


def _dots(side: int) -> Picture:
    """Many separate shapes, each of which needs a bridge."""
    pixels = (x % 8 < 3 and y % 8 < 3 for y in range(side) for x in range(side))
    return Picture(side, side, bytes(pixels))


PICTURES: dict[str, Callable[[int], Picture]] = {"cat": _cat, "all black": _black, "dots": _dots}


def main() -> None:
    print(f"{'picture':10} {'pixels':>9} {'seconds':>8} {'us/pixel':>9} {'covered':>8}")
    for name, make in PICTURES.items():
        for side in SIDES:
            began = time.perf_counter()
            picture = make(side)
            maze = picture_maze(picture, 1)
            seconds = time.perf_counter() - began
            print(
                f"{name:10} {f'{side}x{side}':>9} {seconds:8.2f} {1e6 * seconds / side**2:9.1f} "
                f"{maze.covered / sum(picture.black):8.1%}"
            )


if __name__ == "__main__":
    main()
