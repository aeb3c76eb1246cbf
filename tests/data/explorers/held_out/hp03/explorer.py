from labyrinth import *

L, A, R, B = Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK


class Explorer:
    def __init__(self):
        self.ort = [1, 1]
        self.kompass = ["S", "W", "N", "O"]
        self.felder = [(1, 1)]

    def geh(self, maze, d):
        maze.walk(d)
        n = [A, R, B, L].index(d)
        self.kompass = self.kompass[n:] + self.kompass[:n]
        achse, wert = {"S": (1, 1), "N": (1, -1), "O": (0, 1), "W": (0, -1)}[self.kompass[0]]
        self.ort[achse] += wert
        self.felder.append(tuple(self.ort))

    def explore_maze(self, maze):
        fertig = False
        while not fertig:
            weiter = [d for d in (A, L, R) if not maze.is_wall(d)]
            if len(weiter) < 2 or self.ort == [1, 1]:
                self.geh(maze, weiter[0])
                continue
            maze.mark(B)
            weiter.sort(key=maze.marks)
            if maze.marks(B) == 1 and maze.marks(weiter[-1]) > 0:
                weiter = [B]
            if maze.marks(weiter[0]) >= 2:
                fertig = True
            else:
                maze.mark(weiter[0])
                self.geh(maze, weiter[0])
        zeilen = ["#" * maze.width()] * maze.height()
        for x, y in self.felder:
            zeilen[y] = zeilen[y][:x] + " " + zeilen[y][x + 1:]
        return "\n".join(zeilen)
