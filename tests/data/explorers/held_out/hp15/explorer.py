from labyrinth import Direction

# Nord, Ost, Süd, West
DX = (0, 1, 0, -1)
DY = (-1, 0, 1, 0)


def tremaux(maze):
    """Liefert nacheinander alle Schritte."""
    while True:
        frei = [d for d in Direction if not maze.is_wall(d)]
        d = frei[0]
        if len(frei) > 2:
            kreis = not maze.marks(Direction.BACK) and any(maze.marks(f) for f in frei)
            maze.mark(Direction.BACK)
            d = Direction.BACK if kreis else min(frei, key=maze.marks)
            if maze.marks(d) == 2:
                return
            maze.mark(d)
        maze.walk(d)
        yield d


class Explorer:
    def explore_maze(self, maze):
        karte = [["#"] * maze.width() for _ in range(maze.height())]
        x = y = 1
        richtung = 0
        karte[y][x] = " "
        for d in tremaux(maze):
            richtung = (richtung + d - 1) % 4
            x += DX[richtung]
            y += DY[richtung]
            karte[y][x] = " "
        return "\n".join("".join(k) for k in karte)
