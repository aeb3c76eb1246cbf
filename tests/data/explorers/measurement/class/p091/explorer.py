from labyrinth import Direction, Examples, Maze
import math

x = 1
y = 1
angle = 270  # 0 = east, counterclockwise
known = {}


def degrees_of(d):
    if d == Direction.LEFT:
        return 90
    if d == Direction.BACK:
        return 180
    if d == Direction.RIGHT:
        return -90
    return 0


def cell_at(a):
    new_x = x + round(math.cos(math.radians(a)))
    new_y = y - round(math.sin(math.radians(a)))
    return new_x, new_y


def look_around(maze):
    for d in Direction:
        if maze.is_wall(d):
            known[cell_at(angle + degrees_of(d))] = "#"
        else:
            known[cell_at(angle + degrees_of(d))] = " "


def move(maze, d):
    global x, y, angle
    maze.walk(d)
    look_around(maze)
    angle = (angle + degrees_of(d)) % 360
    x, y = cell_at(angle)


def open_ways(maze):
    ways = []
    for d in [Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK]:
        if maze.is_wall(d) == False:
            ways.append(d)
    return ways


def fewest(maze):
    best = None
    for d in open_ways(maze):
        if best == None or maze.marks(d) < maze.marks(best):
            best = d
    return best


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        global x, y, angle
        x = 1
        y = 1
        angle = 270
        known.clear()
        look_around(maze)
        while True:
            ways = open_ways(maze)
            if len(ways) == 1 or len(ways) == 2:
                move(maze, ways[0])
                continue
            others = maze.marks(Direction.LEFT) + maze.marks(Direction.AHEAD) + maze.marks(Direction.RIGHT)
            back = maze.marks(Direction.BACK)
            maze.mark(Direction.BACK)
            if maze.marks(fewest(maze)) >= 2:
                break
            if others > 0 or back == 0:
                way = Direction.BACK
            else:
                way = fewest(maze)
            maze.mark(way)
            move(maze, way)

        picture = ""
        for row in range(maze.height()):
            for col in range(maze.width()):
                picture += known.get((col, row), "#")
            picture += "\n"
        return picture
