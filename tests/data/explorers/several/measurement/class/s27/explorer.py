from labyrinth import Direction, Examples, Maze

NORDEN, OSTEN, SUEDEN, WESTEN = 0, 1, 2, 3


class Spieler:
    def __init__(self, irrgarten):
        self.irrgarten = irrgarten
        self.x = 1
        self.y = 1
        self.ausrichtung = SUEDEN

    def schritt(self, richtung):
        self.irrgarten.walk(richtung)
        self.ausrichtung = (self.ausrichtung + int(richtung)) % 4
        if self.ausrichtung == NORDEN:
            self.y -= 1
        elif self.ausrichtung == OSTEN:
            self.x += 1
        elif self.ausrichtung == SUEDEN:
            self.y += 1
        else:
            self.x -= 1

    def ausgaenge(self):
        ergebnis = {}
        for richtung in (Direction.RIGHT, Direction.LEFT, Direction.AHEAD, Direction.BACK):
            if not self.irrgarten.is_wall(richtung):
                ergebnis[richtung] = self.irrgarten.marks(richtung)
        return ergebnis


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        b, h = maze.width, maze.height
        felder = [[0 for _ in range(b)] for _ in range(h)]
        ich = Spieler(maze)
        laeuft = True
        while laeuft:
            felder[ich.y][ich.x] == 1
            aus = ich.ausgaenge()
            if len(aus) < 3:
                ich.schritt(list(aus)[0])
                continue

            # Kreuzung
            maze.mark(Direction.BACK)
            if any(aus.values()) and aus[Direction.BACK] == 0:
                ziel = Direction.BACK
            else:
                aus = ich.ausgaenge()
                ziel = min(aus, key=aus.get)
                if aus[ziel] >= 2:
                    laeuft = False
                    continue
            maze.mark(ziel)
            ich.schritt(ziel)

        zeilen = []
        for reihe in felder:
            zeilen.append("".join([" " if f else "#" for f in reihe]))
        return "\n".join(zeilen)


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
