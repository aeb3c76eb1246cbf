import random
from labyrinth import Direction, Examples, Maze

L = Direction.LEFT
V = Direction.AHEAD
R = Direction.RIGHT
Z = Direction.BACK


def drehen(dx, dy, richtung):
    if richtung == L:
        dx, dy = dy, -dx
    if richtung == R:
        dx, dy = -dy, dx
    if richtung == Z:
        dx, dy = -dx, -dy
    return dx, dy


def ausgeben(felder, breite, hoehe):
    s = ""
    for j in range(hoehe):
        for i in range(breite):
            s = s + felder.get((i, j), "#")
        s = s + "\n"
    return s


class Explorer:
    def explore_maze(self, maze):
        felder = {(1, 1): " "}
        x, y = 1, 1
        dx, dy = 0, 1
        ende = False
        while not ende:
            # umschauen
            wege = []
            for r in (L, V, R, Z):
                ax, ay = drehen(dx, dy, r)
                if maze.is_wall(r):
                    felder[(x + ax, y + ay)] = "#"
                else:
                    felder[(x + ax, y + ay)] = " "
                    wege.append(r)
            ohne_zurueck = [r for r in wege if r != Z]

            if len(wege) >= 3:
                vorher = sum(maze.marks(r) for r in wege)
                maze.mark(Z)
                wenigste = min(maze.marks(r) for r in wege)
                if vorher == 0:
                    weiter = random.choice(wege)
                elif maze.marks(Z) == 1:
                    weiter = Z
                elif wenigste >= 2:
                    ende = True
                    continue
                else:
                    weiter = random.choice([r for r in wege if maze.marks(r) == wenigste])
                maze.mark(weiter)
            elif ohne_zurueck == []:
                weiter = Z
            else:
                weiter = ohne_zurueck[0]

            maze.walk(weiter)
            x += dx
            y += dy
            dx, dy = drehen(dx, dy, weiter)
        return ausgeben(felder, maze.height(), maze.width())
