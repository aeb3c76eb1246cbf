from labyrinth import Direction, Examples


class Explorer:
    def __init__(self):
        self.maze = Examples.example02()
        self.todo = []
        self.open = [(1, 1)]

    def explore_maze(self, maze):
        x, y, dx, dy = 1, 1, 0, 1
        while True:
            views = {Direction.AHEAD: (dx, dy), Direction.BACK: (-dx, -dy),
                     Direction.LEFT: (dy, -dx), Direction.RIGHT: (-dy, dx)}
            new = [d for d, (a, b) in views.items()
                   if not self.maze.is_wall(d) and (x + a, y + b) not in self.open]
            if new:
                d = new.pop()
                self.todo.append((x, y))
            elif self.todo:
                goal = self.todo.pop()
                d = [d for d, (a, b) in views.items() if (x + a, y + b) == goal][0]
            else:
                return self.to_text()
            self.maze.walk(d)
            dx, dy = views[d]
            x, y = x + dx, y + dy
            self.open.append((x, y))

    def to_text(self):
        text = []
        for y in range(self.maze.height()):
            for x in range(self.maze.width()):
                text.append(" " if (x, y) in self.open else "#")
            text.append("\n")
        return "".join(text)
