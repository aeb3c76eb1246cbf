from labyrinth import Direction

ALL = [Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK]


class Robot:
    def __init__(self, maze):
        self.maze = maze
        self.trail = [(1, 1)]
        self.angle = 2

    def step(self, d):
        self.maze.walk(d)
        self.angle = (self.angle + ALL.index(d) + 3) % 4
        x, y = self.trail[-1]
        self.trail.append([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)][self.angle])

    def openings(self):
        return [d for d in ALL if not self.maze.is_wall(d)]

    def leave(self, d):
        self.maze.mark(d)
        self.step(d)


class Explorer:
    def explore_maze(self, maze):
        bot = Robot(maze)
        while True:
            o = bot.openings()
            if len(o) < 3:
                bot.step(o[0])
                continue
            fresh = all(maze.marks(d) == 0 for d in o)
            unmarked_entry = maze.marks(Direction.BACK) == 0
            maze.mark(Direction.BACK)
            counts = [maze.marks(d) for d in o]
            if fresh:
                bot.leave(o[0])
            elif unmarked_entry:
                bot.leave(Direction.BACK)
            elif min(counts) > 1:
                break
            else:
                bot.leave(ALL[min(counts)])
        rows = [["#"] * maze.width() for _ in range(maze.height())]
        for x, y in bot.trail:
            rows[y][x] = " "
        return "\n".join("".join(r) for r in rows)
