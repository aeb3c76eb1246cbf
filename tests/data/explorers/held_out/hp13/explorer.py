import sys
from labyrinth import Direction

sys.setrecursionlimit(10**6)


class Explorer:
    def explore_maze(self, maze):
        leer = [["#"] * maze.width() for _ in range(maze.height())]
        return self.laufen(maze, leer, 1, 1, "S")

    def laufen(self, maze, karte, x, y, himmel):
        karte[y][x] = " "
        optionen = [d for d in Direction if not maze.is_wall(d)]
        ziel = optionen[0]
        if len(optionen) > 2:
            maze.mark(Direction.BACK)
            zahlen = [maze.marks(d) for d in optionen]
            if zahlen[-1] == 1 and sum(zahlen) > 1:
                ziel = Direction.BACK
            elif min(zahlen) >= 2:
                return "\n".join(["".join(k) for k in karte])
            else:
                ziel = optionen[zahlen.index(min(zahlen))]
            maze.mark(ziel)
        maze.walk(ziel)
        himmel = {"N": "WNOS", "O": "NOSW", "S": "OSWN", "W": "SWNO"}[himmel][ziel]
        x += (himmel == "O") - (himmel == "W")
        y += (himmel == "S") - (himmel == "N")
        self.laufen(maze, karte, x, y, himmel)
