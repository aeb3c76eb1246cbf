from labyrinth import *

x = 0
y = 0
o = 0


def schritt(maze, d):
    global x, y, o
    maze.walk(d)
    o = (o + [3, 0, 1, 2][d]) % 4
    x += [0, -1, 0, 1][o]
    y += [1, 0, -1, 0][o]


def ist_platz(maze):
    return [maze.is_wall(d) for d in Direction].count(False) >= 3


def erster(maze, n):
    for d in Direction:
        if not maze.is_wall(d) and maze.marks(d) == n:
            return d


class Explorer:
    def explore_maze(self, maze):
        global x, y, o
        x, y, o = 0, 0, 0
        m = [["#" for a in range(maze.width())] for b in range(maze.height())]
        while True:
            m[y][x] = " "
            if ist_platz(maze):
                alt = erster(maze, 1) is not None or erster(maze, 2) is not None
                maze.mark(Direction.BACK)
                if alt and maze.marks(Direction.BACK) == 1:
                    d = Direction.BACK
                elif erster(maze, 0) is not None:
                    d = erster(maze, 0)
                elif erster(maze, 1) is not None:
                    d = erster(maze, 1)
                else:
                    return "\n".join(["".join(z) for z in m])
                maze.mark(d)
                schritt(maze, d)
            else:
                schritt(maze, erster(maze, 0))
