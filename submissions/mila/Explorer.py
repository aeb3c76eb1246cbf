"""Exercise 7: the maze."""
from collections import deque

from labyrinth import Maze

WALL = "#"
PATH = "."


class Explorer:
    def __init__(self):
        # the offsets for left, ahead, right, back
        self.around = deque([(1, 0), (0, 1), (-1, 0), (0, -1)])
        self.position = (1, 1)
        self.cells = {self.position: PATH}

    def go(self, maze, direction):
        maze.walk(direction)
        dx, dy = self.around[direction]
        self.around.rotate(1 - direction)
        self.position = (self.position[0] + dx, self.position[1] + dy)
        self.cells[self.position] = PATH

    def explore_maze(self, maze):
        back = Maze.Direction.BACK
        done = False
        while not done:
            exits = [d for d in Maze.Direction if not maze.is_wall(d)]
            if len(exits) <= 2:
                self.go(maze, exits[0])
                continue
            counts = [maze.marks(d) for d in exits]
            maze.mark(back)
            if sum(counts) > 0 and counts[-1] == 0:
                leave = back
            else:
                leave = sorted(exits, key=maze.marks)[0]
            done = maze.marks(leave) >= 2
            if not done:
                maze.mark(leave)
                self.go(maze, leave)
        return "\n".join(
            "".join(self.cells.get((x, y), WALL) for x in range(maze.width()))
            for y in range(maze.height())
        )
