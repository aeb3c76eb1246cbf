from collections import defaultdict, namedtuple

from labyrinth import Direction

Point = namedtuple("Point", "x y")
STEPS = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]


class Explorer:
    def explore_maze(self, maze):
        world = defaultdict(lambda: "#")
        path = [Point(0, 0)]
        facing = 1
        while True:
            here = path[-1]
            world[here] = " "
            for d in Direction:
                s = STEPS[(facing + d - 1) % 4]
                there = Point(here.x + s.x, here.y + s.y)
                if not maze.is_wall(d) and world[there] == "#":
                    path.append(there)
                    break
            else:
                path.pop()
                if not path:
                    break
                s = Point(path[-1].x - here.x, path[-1].y - here.y)
            maze.walk(Direction((STEPS.index(s) - facing + 1) % 4))
            facing = STEPS.index(s)
        lines = []
        for y in range(maze.height()):
            lines.append("".join(world[Point(x, y)] for x in range(maze.width())))
        return "\n".join(lines)
