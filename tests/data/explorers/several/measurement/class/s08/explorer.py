from labyrinth import Direction, Examples, Maze

L = Direction.LEFT
V = Direction.AHEAD
R = Direction.RIGHT
H = Direction.BACK


def drehe(vx, vy, d):
    if d == L:
        return vy, -vx
    if d == R:
        return -vy, vx
    if d == H:
        return -vx, -vy
    return vx, vy


def freie_seiten(lab):
    liste = []
    for d in (V, R, L):
        if not lab.is_wall(d):
            liste.append(d)
    return liste


def als_text(bekannt, breite, hoehe):
    s = ""
    for zeile in range(hoehe):
        for spalte in range(breite - 1):
            s += bekannt.get((spalte, zeile), " ")
        s += "\n"
    return s


class Explorer:
    def explore_maze(self, maze):
        bekannt = {}
        x, y = 1, 1
        vx, vy = 0, 1
        while True:
            # umschauen
            for d in (L, V, R, H):
                ax, ay = drehe(vx, vy, d)
                bekannt[(x + ax, y + ay)] = "#" if maze.is_wall(d) else " "

            frei = freie_seiten(maze)
            if len(frei) == 0:
                wohin = H
            elif len(frei) == 1 or (x, y) == (1, 1):
                wohin = frei[0]
            else:
                maze.mark(H)
                null = [d for d in frei if maze.marks(d) == 0]
                eins = [d for d in frei if maze.marks(d) == 1]
                if len(null) < len(frei) and maze.marks(H) == 1:
                    wohin = H
                elif null:
                    wohin = null[0]
                elif eins:
                    wohin = eins[0]
                else:
                    break
                maze.mark(wohin)

            maze.walk(wohin)
            x += vx
            y += vy
            vx, vy = drehe(vx, vy, wohin)
        return als_text(bekannt, maze.width(), maze.height())
