from labyrinth import Direction

NAMEN = ["n", "o", "s", "w"]
RELATIV = [Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT]


def nachbar(x, y, h):
    if NAMEN[h] == "n":
        return x, y - 1
    if NAMEN[h] == "o":
        return x + 1, y
    if NAMEN[h] == "s":
        return x, y + 1
    return x - 1, y


def umschauen(maze, feld, x, y, h):
    offene = []
    for i in [0, 1, 3, 2]:
        nx, ny = nachbar(x, y, (h + i) % 4)
        if maze.is_wall(RELATIV[i]):
            feld[nx][ny] = 2
        else:
            feld[nx][ny] = 1
            offene.append(i)
    return offene


def waehle(maze, offene):
    alt = [maze.marks(RELATIV[i]) for i in offene]
    maze.mark(Direction.BACK)
    if sum(alt) == 0:
        return offene[0]
    if alt[-1] == 0:
        return 2
    beste = offene[0]
    for i in offene:
        if maze.marks(RELATIV[i]) < maze.marks(RELATIV[beste]):
            beste = i
    if maze.marks(RELATIV[beste]) > 1:
        return -1
    return beste


def schritt(maze, feld, x, y, h):
    offene = umschauen(maze, feld, x, y, h)
    if len(offene) >= 3:
        i = waehle(maze, offene)
        if i == -1:
            return None
        maze.mark(RELATIV[i])
    else:
        i = offene[0]
    maze.walk(RELATIV[i])
    h = (h + i) % 4
    x, y = nachbar(x, y, h)
    return x, y, h


class Explorer:
    def explore_maze(self, maze):
        # 0 unbekannt, 1 Weg, 2 Wand
        feld = []
        for x in range(maze.width()):
            feld.append([0] * maze.height())
        stand = (1, 1, 2)
        while stand is not None:
            stand = schritt(maze, feld, stand[0], stand[1], stand[2])
        ergebnis = ""
        for y in range(maze.height()):
            for x in range(maze.width()):
                if feld[x][y] != 2:
                    ergebnis += " "
                else:
                    ergebnis += "#"
            ergebnis += "\n"
        return ergebnis
