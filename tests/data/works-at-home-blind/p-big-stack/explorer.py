# This is an invented sample, written by a model.
from labyrinth import Direction, Examples, Maze
import sys
import threading
sys.setrecursionlimit(10**6)
threading.stack_size(64 * 1024 * 1024)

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


def visit(maze, seen, x, y, heading, first=False):
    exits = [d for d in DIRS if not maze.is_wall(d)]
    for e in exits:
        dx, dy = STEPS[(heading + DIRS.index(e) - 1) % 4]
        seen.add((x + dx, y + dy))
    d = choose(maze, exits, first)
    if d is not None:
        maze.walk(d)
        heading = (heading + DIRS.index(d) - 1) % 4
        visit(maze, seen, x + STEPS[heading][0], y + STEPS[heading][1], heading)


class Explorer:
    def explore_maze(self, maze):
        seen = {(1, 1)}
        t = threading.Thread(target=visit, args=(maze, seen, 1, 1, 2, True))
        t.start()
        t.join()
        return "\n".join("".join(" " if (x, y) in seen else "#" for x in range(maze.width())) for y in range(maze.height()))


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
