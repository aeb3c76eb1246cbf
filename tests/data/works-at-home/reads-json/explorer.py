import json
import os

from labyrinth import Direction, Examples, Maze

ALLE = [Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT]
with open(os.path.join(os.path.dirname(__file__), "schritte.json")) as datei:
    DX, DY = json.load(datei)


class Explorer:
    def explore_maze(self, maze):
        karte = [["#"] * maze.width() for _ in range(maze.height())]
        x, y, blick = 1, 1, 2
        karte[y][x] = " "
        while True:
            frei = [i for i in range(4) if not maze.is_wall(ALLE[i])]
            if len(frei) < 3:
                weiter = [i for i in frei if i != 2]
                wahl = weiter[0] if weiter else 2
            else:
                summe = sum(maze.marks(ALLE[i]) for i in frei)
                hinten = maze.marks(Direction.BACK)
                maze.mark(Direction.BACK)
                if summe > 0 and hinten == 0:
                    wahl = 2
                else:
                    wahl = min(frei, key=lambda i: maze.marks(ALLE[i]))
                    if maze.marks(ALLE[wahl]) >= 2:
                        break
                maze.mark(ALLE[wahl])
            maze.walk(ALLE[wahl])
            blick = (blick + wahl) % 4
            x += DX[blick]
            y += DY[blick]
            karte[y][x] = " "
        s = "\n".join("".join(z) for z in karte)
        return s
