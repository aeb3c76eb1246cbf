from labyrinth import Direction, Examples, Maze

x = 1
y = 1
winkel = 270  # wie in Mathe: 0 ist Osten, 90 ist Norden
plan = []

ALLE = [Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK]


def drehen(d):
    global winkel
    if d == Direction.LEFT:
        winkel += 90
    elif d == Direction.RIGHT:
        winkel -= 90
    elif d == Direction.BACK:
        winkel += 180


def schritt(maze, d):
    global x, y
    drehen(d)
    maze.walk(d)
    if winkel == 0:
        x += 1
    elif winkel == 90:
        y -= 1
    elif winkel == 180:
        x -= 1
    else:
        y += 1
    plan[y * maze.width() + x] = " "


def waende(maze):
    anzahl = 0
    for d in ALLE:
        if maze.is_wall(d):
            anzahl += 1
    return anzahl


def suche_ausgang(maze, striche):
    for d in ALLE:
        if not maze.is_wall(d) and maze.marks(d) == striche:
            return d
    return None


def schon_besucht(maze):
    for d in ALLE:
        if maze.marks(d) > 0:
            return True
    return False


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        global x, y, winkel, plan
        x = 1
        y = 1
        winkel = 270
        breite = maze.width()
        plan = ["#"] * (breite * maze.height())
        plan[breite + 1] = " "

        while True:
            if waende(maze) == 1:
                umdrehen = schon_besucht(maze) and maze.marks(Direction.BACK) == 0
                maze.mark(Direction.BACK)
                if umdrehen:
                    maze.mark(Direction.BACK)
                    schritt(maze, Direction.BACK)
                else:
                    d = suche_ausgang(maze, 0)
                    if d is None:
                        d = suche_ausgang(maze, 1)
                    if d is None:
                        break
                    maze.mark(d)
                    schritt(maze, d)
            else:
                schritt(maze, suche_ausgang(maze, 0))

        ergebnis = ""
        for i in range(0, len(plan), breite):
            ergebnis += "".join(plan[i:i + breite]) + "\n"
        return ergebnis
