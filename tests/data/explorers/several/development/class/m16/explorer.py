from labyrinth import Direction, Examples, Maze

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]  # N E S W
TURN = {
    Direction.AHEAD: 0,
    Direction.RIGHT: 1,
    Direction.BACK: 2,
    Direction.LEFT: -1,
}


class Explorer:
    def __init__(self):
        self.pos = (0, 0)
        self.heading = 2
        self.seen = set()

    def move(self, maze, d):
        maze.walk(d)
        self.heading = (self.heading + TURN[d]) % 4
        dx, dy = STEPS[self.heading]
        self.pos = (self.pos[0] + dx, self.pos[1] + dy)
        self.seen.add(self.pos)

    def open_exits(self, maze):
        return [d for d in Direction if not maze.is_wall(d)]

    def is_new(self, maze):
        for d in self.open_exits(maze):
            if maze.marks(d) > 0:
                return False
            return True

    def finished(self, maze):
        return all(maze.marks(d) >= 2 for d in Direction)

    def explore_maze(self, maze: Maze) -> str:
        while True:
            exits = self.open_exits(maze)
            forward = [d for d in exits if d != Direction.BACK]
            if len(exits) < 3:
                self.move(maze, forward[0] if forward else Direction.BACK)
                continue

            new = self.is_new(maze)
            came_marked = maze.marks(Direction.BACK) > 0
            maze.mark(Direction.BACK)
            if new:
                d = forward[-1]
            elif not came_marked:
                d = Direction.BACK
            elif self.finished(maze):
                break
            else:
                d = min(exits)
            maze.mark(d)
            self.move(maze, d)

        lines = []
        for y in range(maze.height()):
            cells = [" " if (x, y) in self.seen else "#" for x in range(maze.width())]
            lines.append(" ".join(cells))
        return "\n".join(lines)


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
