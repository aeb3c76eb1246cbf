from labyrinth import Direction, Examples, Maze

RICHTUNGEN = [Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK]
ort = [1, 1]
grad = 270  # wie in Mathe: 0 ist Osten, 90 ist Norden


def neuer_winkel(d):
    match d:
        case Direction.LEFT:
            return (grad + 90) % 360
        case Direction.RIGHT:
            return (grad - 90) % 360
        case Direction.BACK:
            return (grad + 180) % 360
    return grad


def nachbar(winkel):
    feld = ort.copy()
    match winkel:
        case 0:
            feld[0] += 1
        case 90:
            feld[1] -= 1
        case 180:
            feld[0] -= 1
        case 270:
            feld[1] += 1
    return feld


def schritt(maze, d):
    maze.walk(d)
    grad = neuer_winkel(d)
    ort = nachbar(grad)


def entscheide(maze, offen):
    null = []
    eins = []
    war_markiert = maze.marks(Direction.BACK) > 0
    maze.mark(Direction.BACK)
    for d in offen:
        if maze.marks(d) == 0:
            null.append(d)
        elif maze.marks(d) == 1:
            eins.append(d)
    if not war_markiert and len(null) < len(offen) - 1:
        return Direction.BACK
    if len(null) > 0:
        return null[0]
    if len(eins) > 0:
        return eins[0]
    return "fertig"


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        global ort, grad
        ort = [1, 1]
        grad = 270
        plan = [[0] * maze.height() for _ in range(maze.width())]
        plan[1][1] = 1
        while True:
            offen = []
            for d in RICHTUNGEN:
                if not maze.is_wall(d):
                    offen.append(d)
                    n = nachbar(neuer_winkel(d))
                    plan[n[0]][n[1]] = 1
            if len(offen) > 2:
                wahl = entscheide(maze, offen)
                if wahl == "fertig":
                    break
                maze.mark(wahl)
            else:
                wahl = offen[0]
            schritt(maze, wahl)

        ausgabe = ""
        for j in range(maze.height()):
            for i in range(maze.width()):
                if plan[i][j] == 1:
                    ausgabe += " "
                else:
                    ausgabe += "#"
            ausgabe += "\n"
        return ausgabe
