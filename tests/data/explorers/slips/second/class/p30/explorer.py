from labyrinth import Direction, Examples, Maze

import random

# Ort und Richtung als komplexe Zahlen, Drehen = Multiplizieren
DREHUNG = {
    Direction.BACK: -1,
    Direction.LEFT: -1j,
    Direction.AHEAD: 1,
    Direction.RIGHT: 1j,
}


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        zufall = random.Random(42)
        ort = 1 + 1j
        v = 1j
        welt = {ort: " "}

        while True:
            wege = []
            for d, faktor in DREHUNG.items():
                nachbar = ort + v * faktor
                if maze.is_wall(d):
                    welt[nachbar] = "#"
                else:
                    welt[nachbar] = " "
                    wege.append(d)

            if len(wege) >= 3:
                d = self.kreuzung(maze, wege, zufall)
                if d is None:
                    break
            else:
                if len(wege) == 2 and Direction.BACK in wege:
                    wege.remove(Direction.BACK)
                d = wege[0]

            ort += v
            v *= DREHUNG[d]
            maze.walk(d)

        bild = ""
        for y in range(maze.height()):
            for x in range(maze.width()):
                bild += welt.get(complex(x, y), "#")
            bild += "\n"
        return bild

    def kreuzung(self, maze, wege, zufall):
        vorher = [maze.marks(d) for d in wege]
        neuer_weg = maze.marks(Direction.BACK) == 0
        maze.mark(Direction.BACK)
        nachher = [maze.marks(d) for d in wege]

        if max(vorher) == 0:
            kandidaten = [d for d in wege if d != Direction.BACK]
        elif neuer_weg:
            kandidaten = [Direction.BACK]
        elif min(nachher) >= 2:
            return None
        else:
            kandidaten = [d for d in wege if maze.marks(d) == min(nachher)]

        wahl = zufall.choice(kandidaten)
        maze.mark(wahl)
        return wahl
