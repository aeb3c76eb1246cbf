"""Directions relative to the agent, and headings on the map."""

from enum import IntEnum

Cell = tuple[int, int]
"""(x, y): x grows to the east, y to the south."""


class Direction(IntEnum):
    """Where to look or go, as seen by the agent."""

    LEFT = 0
    AHEAD = 1
    RIGHT = 2
    BACK = 3


class Heading(IntEnum):
    """A compass direction, numbered clockwise."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    def turned(self, direction: Direction) -> "Heading":
        """The heading after turning to `direction`."""
        return _HEADINGS[(self + direction - Direction.AHEAD) % 4]

    def direction_to(self, other: "Heading") -> Direction:
        """The turn that leads from this heading to `other`."""
        return _DIRECTIONS[(other - self + Direction.AHEAD) % 4]

    def step(self, cell: Cell) -> Cell:
        """The neighbour of `cell` in this heading."""
        dx, dy = _OFFSETS[self]
        return cell[0] + dx, cell[1] + dy


_HEADINGS = tuple(Heading)
_DIRECTIONS = tuple(Direction)
_OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))

START: Cell = (1, 1)
START_HEADING = Heading.SOUTH
