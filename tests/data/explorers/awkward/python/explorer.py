"""A correct Explorer, in as many kinds of statement as a rewriter can stumble over. Größe."""
from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from labyrinth import Direction, Examples, Maze

walks = 0


class Sky(Enum):
    N = (0, -1)
    E = (1, 0)
    S = (0, 1)
    W = (-1, 0)


class Point(NamedTuple):
    x: int
    y: int = 1


@dataclass
class Notes:
    floor: set[Point] = field(default_factory=set)
    __secret = 0

    def add(self, point, /, *others, **options):
        self.__secret += 1
        self.floor.add(point)


def exits(maze):
    for d in sides():
        if not maze.isWall(d):
            yield d


def sides():
    yield from Direction


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        at, facing, notes = Point(1), Sky.S, Notes()

        def go(d):
            nonlocal at, facing
            if d is not None:
                global walks
                walks += 1
            with suppress(KeyError): maze.walk(d)
            facing = list(Sky)[(list(Sky).index(facing) + d - 1) % 4]
            at = Point(at.x + facing.value[0], at.y + facing.value[1])

        while True:
            notes.add(at)
            match ways := list(exits(maze)):
                case [only] | [only, _]:
                    go(only); continue
            turns = any(map(maze.marks, ways)) and not maze.marks(Direction.BACK)
            maze.mark(Direction.BACK)
            first, *others = sorted(ways, key=lambda d: maze.marks(d))
            del others
            for pick in [Direction.BACK if turns else first]:
                if maze.marks(pick) < 2:
                    break
            else:
                break
            try:
                maze.mark(direction=pick)
                go(pick)
            except:
                pass
        return "\n".join(
            "".join(" " if (x, y) in notes.floor else "#" for x in range(maze.width()))
            for y in range(maze.height())
        )


print(Explorer().explore_maze(Examples.example01()))
