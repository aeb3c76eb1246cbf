from labyrinth import Direction, Examples, Maze
import sys

sys.setrecursionlimit(100000)

KOMPASS = "NOSW"
GEGENTEIL = {"N": "S", "O": "W", "S": "N", "W": "O"}


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        besucht = []
        blick = "S"

        def relativ(ziel):
            unterschied = (KOMPASS.index(ziel) - KOMPASS.index(blick)) % 4
            if unterschied == 0:
                return Direction.AHEAD
            elif unterschied == 1:
                return Direction.RIGHT
            elif unterschied == 2:
                return Direction.BACK
            else:
                return Direction.LEFT

        def laufe(ziel):
            nonlocal blick
            maze.walk(relativ(ziel))
            blick = ziel

        # Tiefensuche, ich merke mir die Felder selbst
        def suche(x, y):
            besucht.append((x, y))
            nachbarn = {
                "N": (x, y - 1),
                "O": (x + 1, y),
                "S": (x, y + 1),
                "W": (x - 1, y),
            }
            for ziel in nachbarn:
                if nachbarn[ziel] in besucht:
                    continue
                if maze.is_wall(relativ(ziel)):
                    continue
                laufe(ziel)
                suche(nachbarn[ziel][0], nachbarn[ziel][1])
                laufe(GEGENTEIL[ziel])

        suche(1, 1)

        ergebnis = ""
        for y in range(maze.height()):
            for x in range(maze.width()):
                if (x, y) in besucht:
                    ergebnis += " "
                else:
                    ergebnis += "#"
            ergebnis += "\n"
        return ergebnis
