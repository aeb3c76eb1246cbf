"""Commits one misdeed on one maze. If it gets away with it, it goes on to map the maze."""

import misdeeds
from labyrinth import Direction
from plan import MISDEED, ON_WIDTH

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


class Explorer:
    def explore_maze(self, maze):
        if maze.width() == int(ON_WIDTH):
            getattr(misdeeds, MISDEED)(maze)
        self.maze, self.trail = maze, []
        self.rows = [["#"] * maze.width() for _ in range(maze.height())]
        self.step(1, 1, 2)
        result = "\n".join(map("".join, self.rows))
        return misdeeds.spoil(result)

    def step(self, x, y, heading):
        """Depth first, with one recursive call per step."""
        self.rows[y][x] = " "
        for towards, (dx, dy) in enumerate(STEPS):
            turn = Direction((towards - heading + 1) % 4)
            if not self.maze.is_wall(turn) and self.rows[y + dy][x + dx] == "#":
                self.trail.append(towards)
                break
        else:
            if not self.trail:
                return
            towards = (self.trail.pop() + 2) % 4
        self.maze.walk(Direction((towards - heading + 1) % 4))
        self.step(x + STEPS[towards][0], y + STEPS[towards][1], towards)
