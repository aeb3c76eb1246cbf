"""Keeps track of where I am."""

from dataclasses import dataclass

from labyrinth import Direction


@dataclass
class Pose:
    x: int = 1
    y: int = 1
    dx: int = 0
    dy: int = 1

    def advance(self, turn: Direction) -> None:
        match turn:
            case Direction.LEFT:
                self.dx, self.dy = self.dy, -self.dx
            case Direction.RIGHT:
                self.dx, self.dy = -self.dy, self.dx
            case Direction.BACK:
                self.dx, self.dy = -self.dx, -self.dy
        self.x += self.dx
        self.y += self.dy
