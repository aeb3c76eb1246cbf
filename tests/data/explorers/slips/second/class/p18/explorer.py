from labyrinth import Direction, Maze

x = 1
y = 1
dx = 0
dy = 1
gaenge = set()


def laufe(maze, richtung):
    global x, y, dx, dy
    maze.walk(richtung)
    if richtung == Direction.LEFT:
        dx, dy = dy, -dx
    elif richtung == Direction.RIGHT:
        dx, dy = -dy, dx
    elif richtung == Direction.BACK:
        dx, dy = -dx, -dy
    x += dx
    y += dy
    gaenge.add((x, y))


def ist_kreuzung(maze):
    waende = 0
    if maze.isWall(Direction.LEFT):
        waende += 1
    elif maze.isWall(Direction.AHEAD):
        waende += 1
    elif maze.isWall(Direction.RIGHT):
        waende += 1
    elif maze.isWall(Direction.BACK):
        waende += 1
    return waende < 2


def suche_ausgang(maze, anzahl):
    # Ausgang mit genau so vielen Markierungen
    for r in [Direction.RIGHT, Direction.AHEAD, Direction.LEFT, Direction.BACK]:
        if not maze.isWall(r) and maze.marks(r) == anzahl:
            return r
    return None


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        global x, y, dx, dy
        x, y = 1, 1
        dx, dy = 0, 1
        gaenge.clear()
        gaenge.add((1, 1))
        kreuzungen = []

        while True:
            while not ist_kreuzung(maze):
                laufe(maze, suche_ausgang(maze, 0))

            maze.mark(Direction.BACK)
            if (x, y) not in kreuzungen:
                kreuzungen.append((x, y))
                ausgang = suche_ausgang(maze, 0)
            elif maze.marks(Direction.BACK) == 1:
                ausgang = Direction.BACK
            else:
                ausgang = suche_ausgang(maze, 0)
                if ausgang is None:
                    ausgang = suche_ausgang(maze, 1)
            if ausgang is None:
                break
            maze.mark(ausgang)
            laufe(maze, ausgang)

        bild = []
        for zeile in range(maze.height()):
            s = ""
            for spalte in range(maze.width()):
                if (spalte, zeile) in gaenge:
                    s += " "
                else:
                    s += "#"
            bild.append(s)
        return "\n".join(bild)
