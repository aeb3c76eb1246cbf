from labyrinth import Direction as D

# Koordinaten wie in Mathe: Norden ist y + 1
NORD, OST, SUED, WEST = 0, 90, 180, 270
WINKEL = {D.LEFT: -90, D.AHEAD: 0, D.RIGHT: 90, D.BACK: 180}


def naechste_richtung(maze):
    offen = []
    for d in [D.AHEAD, D.LEFT, D.RIGHT, D.BACK]:
        if not maze.is_wall(d):
            offen.append(d)
    if len(offen) < 3:
        return offen[0]
    schon_da = max(maze.marks(d) for d in offen) > 0
    maze.mark(D.BACK)
    if schon_da and maze.marks(D.BACK) == 1:
        d = D.BACK
    else:
        offen.sort(key=maze.marks)
        d = offen[0]
        if maze.marks(d) >= 2:
            return None
    maze.mark(d)
    return d


class Explorer:
    def explore_maze(self, maze):
        b, h = maze.width(), maze.height()
        plan = [["#"] * b for _ in range(h)]
        x, y, kurs = 1, h - 2, SUED  # links oben
        plan[y][x] = " "
        d = naechste_richtung(maze)
        while d is not None:
            maze.walk(d)
            kurs = (kurs + WINKEL[d]) % 360
            if kurs == NORD:
                y += 1
            elif kurs == SUED:
                y -= 1
            elif kurs == OST:
                x += 1
            else:
                x -= 1
            plan[y][x] = " "
            d = naechste_richtung(maze)
        return "\n".join("".join(reihe) for reihe in plan)
