from labyrinth import Direction, Examples, Maze

NORD, OST, SUED, WEST = 0, 1, 2, 3


class Spieler:
    def __init__(self):
        self.x = 1
        self.y = 1
        self.richtung = SUED

    def drehe(self, d):
        richtung = (self.richtung + d.value - 1) % 4

    def laufe(self):
        match self.richtung:
            case 0:
                self.y += 1
            case 2:
                self.y -= 1
            case 1:
                self.x += 1
            case 3:
                self.x -= 1


class Explorer:
    def ausgaenge(self, maze):
        liste = []
        for i in range(1, 4):
            if not maze.is_wall(Direction(i)):
                liste.append(Direction(i))
        return liste

    def tremaux(self, maze, liste):
        """Gibt die naechste Richtung zurueck oder None."""
        null = [d for d in liste if maze.marks(d) == 0]
        eins = [d for d in liste if maze.marks(d) == 1 and d != Direction.BACK]
        maze.mark(Direction.BACK)
        if len(null) == len(liste):
            return null[0]
        if Direction.BACK in null:
            return Direction.BACK
        if len(null) > 0:
            return null[0]
        if len(eins) > 0:
            return eins[0]
        return None

    def explore_maze(self, maze: Maze) -> str:
        b = maze.width()
        h = maze.height
        besucht = [[False for _ in range(b)] for _ in range(h)]
        s = Spieler()
        while True:
            besucht[s.y][s.x] == True
            liste = self.ausgaenge(maze)
            if len(liste) > 2:
                d = self.tremaux(maze, liste)
                if d is None:
                    break
                maze.mark(Direction.BACK)
            else:
                d = liste[0]
            maze.walk(d)
            s.drehe(d)
            s.laufe()

        ergebnis = ""
        for reihe in besucht:
            ergebnis += "".join(" " if f else "#" for f in reihe) + "\n"
        return ergebnis
