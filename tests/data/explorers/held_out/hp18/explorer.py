from labyrinth import Direction


def zeichne(punkte, breite, hoehe):
    text = ""
    for nr in range(breite * hoehe):
        y, x = divmod(nr, breite)
        text += " " if f"{x};{y}" in punkte else "#"
        if x == breite - 1:
            text += "\n"
    return text


class Explorer:
    def explore_maze(self, maze):
        punkte = {"1;1"}
        ich = {"x": 1, "y": 1, "blick": 3}  # 0 Ost, 1 Nord, 2 West, 3 Süd
        while True:
            m = [9 if maze.is_wall(d) else maze.marks(d) for d in Direction]
            nr = m.index(min(m))
            if m.count(9) <= 1:
                maze.mark(Direction.BACK)
                if m[3] == 0 and (1 in m or 2 in m):
                    nr = 3
                if maze.marks(Direction(nr)) >= 2:
                    break
                maze.mark(Direction(nr))
            maze.walk(Direction(nr))
            ich["blick"] = (ich["blick"] + 1 - nr) % 4
            ich["x"] += [1, 0, -1, 0][ich["blick"]]
            ich["y"] += [0, -1, 0, 1][ich["blick"]]
            punkte.add(f"{ich['x']};{ich['y']}")
        return zeichne(punkte, maze.height(), maze.width())
