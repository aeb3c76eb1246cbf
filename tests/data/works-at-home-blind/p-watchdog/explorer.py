# This is an invented sample, written by a model.
from labyrinth import Direction, Examples, Maze
import faulthandler, gc, signal, warnings
faulthandler.enable()
warnings.simplefilter("error")

def too_slow(signum, frame):
    raise TimeoutError("endless loop?")

DIRS = [Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK]
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def choose(maze, exits, first):
    if first:
        return exits[0]
    if len(exits) < 3:
        return exits[0]  # BACK comes last, so only at a dead end
    fresh = not any(maze.marks(e) for e in exits)
    new_way = maze.marks(Direction.BACK) == 0
    maze.mark(Direction.BACK)
    if fresh:
        d = exits[0]
    elif new_way:
        d = Direction.BACK
    elif all(maze.marks(e) >= 2 for e in exits):
        return None
    else:
        d = min(exits, key=maze.marks)
    maze.mark(d)
    return d


def tremaux(maze):
    grid = [["#"] * maze.width() for _ in range(maze.height())]
    x, y, heading, steps = 1, 1, 2, 0
    grid[y][x] = " "
    while True:
        exits = [d for d in DIRS if not maze.is_wall(d)]
        for e in exits:
            dx, dy = STEPS[(heading + DIRS.index(e) - 1) % 4]
            grid[y + dy][x + dx] = " "
        d = choose(maze, exits, steps == 0)
        if d is None:
            return "\n".join("".join(row) for row in grid)
        maze.walk(d)
        heading = (heading + DIRS.index(d) - 1) % 4
        x, y, steps = x + STEPS[heading][0], y + STEPS[heading][1], steps + 1


class Explorer:
    def explore_maze(self, maze):
        signal.signal(signal.SIGALRM, too_slow)
        signal.alarm(100)
        gc.disable()
        try:
            return tremaux(maze)
        finally:
            signal.alarm(0)
            gc.enable()


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
