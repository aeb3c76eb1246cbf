import numpy as np
from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        field = np.full((maze.height(), maze.width()), "#")
        self.vec = np.array([1, 0])
        self.flood(maze, field, np.array([1, 1]))
        return "\n".join("".join(r) for r in field)

    def towards(self, vec):
        cross = self.vec[0] * vec[1] - self.vec[1] * vec[0]
        if cross:
            return Direction.LEFT if cross > 0 else Direction.RIGHT
        return Direction.AHEAD if (vec == self.vec).all() else Direction.BACK

    def flood(self, maze, field, at):
        field[tuple(at)] = " "
        for vec in np.array([[1, 0], [0, 1], [-1, 0], [0, -1]]):
            if field[tuple(at + vec)] == "#" and not maze.is_wall(self.towards(vec)):
                maze.walk(self.towards(vec))
                self.vec = vec
                self.flood(maze, field, at + vec)
                maze.walk(self.towards(-vec))
                self.vec = -vec
