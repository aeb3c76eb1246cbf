from enum import Enum

from labyrinth import Direction


class Wind(Enum):
    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)

    def turn(self, direction):
        winds = list(Wind)
        return winds[(winds.index(self) + direction.value - 1) % len(winds)]


class Explorer:
    def explore_maze(self, maze):
        wind, here = Wind.SOUTH, (1, 1)
        floor = {here}
        while not self.all_marked_twice(maze):
            direction = self.next_direction(maze)
            maze.walk(direction)
            wind = wind.turn(direction)
            here = tuple(a + b for a, b in zip(here, wind.value))
            floor |= {here}
        return "\n".join(
            "".join("# "[(x, y) in floor] for x in range(maze.width())) for y in range(maze.height())
        )

    @staticmethod
    def all_marked_twice(maze):
        return all(maze.marks(direction) >= 2 for direction in Direction)

    @staticmethod
    def next_direction(maze):
        *forward, last = [direction for direction in Direction if not maze.is_wall(direction)]
        if len(forward) < 2:
            return (forward or [last])[0]
        is_loop = maze.marks(last) == 0 and any(map(maze.marks, forward))
        maze.mark(last)
        direction = last if is_loop else min(forward + [last], key=maze.marks)
        maze.mark(direction)
        return direction
