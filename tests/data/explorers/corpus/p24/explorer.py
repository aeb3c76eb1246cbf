from labyrinth import Direction

EMPTY, WALL, START = " ", "#", "S"


class Explorer:
    def explore_maze(self, maze):
        b = Direction.BACK
        sheet = {(x, y): WALL for x in range(maze.width()) for y in range(maze.height())}
        x, y, u, v = 1, 1, 0, 1
        finished = False
        while not finished:
            ways = [d for d in reversed(Direction) if d != b and not maze.is_wall(d)]
            step = ways[0] if ways else b
            if len(ways) + (not maze.is_wall(b)) > 2:
                case = (any(maze.marks(d) for d in Direction), maze.marks(b) > 0)
                maze.mark(b)
                if case == (True, False):
                    step = b
                elif case == (True, True):
                    step = min(ways, key=lambda d: maze.marks(d))
                    finished = maze.marks(step) > 1
                maze.mark(step)
            if not finished:
                maze.walk(step)
                for quarter in range((step + 3) % 4):
                    u, v = -v, u
                x, y = x + u, y + v
                sheet[x, y] = EMPTY
        sheet[1, 1] = START
        text = ""
        for y in range(maze.height()):
            text += "".join(sheet[x, y] for x in range(maze.width())) + "\n"
        return text.rstrip()
