from labyrinth import Direction, Examples, Maze

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]  # N E S W
TURN = {Direction.AHEAD: 0, Direction.RIGHT: 1, Direction.LEFT: -1, Direction.BACK: 2}


class Explorer:
    def __init__(self):
        self.pos = (1, 1)
        self.heading = 2
        self.visited = set()

    def exits(self):
        return [d for d in Direction if not self.maze.is_wall(d)]

    def go(self, d):
        """Walk one cell and remember where we are."""
        self.maze.walk(d)
        self.heading = (self.heading + TURN[d])
        dx, dy = STEPS[self.heading]
        self.pos = self.pos + (dx, dy)
        self.visited.add(self.pos)

    def junction(self):
        m = self.maze
        fresh = all(m.marks(d) == 0 for d in self.exits())
        came_marked = m.marks(Direction.BACK) > 0
        if fresh:
            return self.exits()[0]
        if not came_marked:
            return Direction.BACK
        if all(m.marks(d) >= 2 for d in Direction):
            return None
        return min(self.exits(), key=m.marks)

    def render(self):
        rows = []
        for y in range(self.maze.height()):
            row = ""
            for x in range(self.maze.width()):
                row += " " if (x, y) in self.visited else "#"
            rows.append(row)
        return "\n".join(rows)

    def explore_maze(self, maze: Maze) -> str:
        self.maze = maze
        while True:
            if len(self.exits()) > 2:
                choice = self.junction()
                if choice is None:
                    return self.render()
                maze.mark(choice)
                self.go(choice)
            else:
                self.go(self.exits()[0])
