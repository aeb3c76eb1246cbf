"""The sheet's method. Sheet.java is the same algorithm, down to its tie-breaks."""

from labyrinth import Direction

SEED = 0


class Explorer:
    def explore_maze(self, maze):
        # BEFORE
        self.state = SEED
        rows = [["#"] * maze.width() for _ in range(maze.height())]
        x, y, heading = 1, 1, 2
        while True:
            rows[y][x] = " "
            # STEP
            turn = self.choose(maze)
            if turn is None:
                return "\n".join("".join(row) for row in rows)
            maze.walk(turn)
            heading = (heading + turn - 1) % 4
            x, y = x + (0, 1, 0, -1)[heading], y + (-1, 0, 1, 0)[heading]

    def choose(self, maze):
        exits = [d for d in Direction if not maze.is_wall(d)]
        onward = [d for d in exits if d != Direction.BACK]
        if len(exits) < 3:
            return self.pick(onward) if onward else Direction.BACK
        is_new = not any(maze.marks(d) for d in exits)
        came_by_new_path = maze.marks(Direction.BACK) == 0
        maze.mark(Direction.BACK)
        fewest = min(maze.marks(d) for d in exits)
        if is_new:
            turn = self.pick(onward)
        elif came_by_new_path:
            turn = Direction.BACK
        elif fewest >= 2:
            return None
        else:
            turn = self.pick([d for d in exits if maze.marks(d) == fewest])
        maze.mark(turn)
        return turn

    def pick(self, options):
        self.state = (self.state * 75 + 74) % 65537
        return options[self.state % len(options)]
