from labyrinth import Direction, Examples, Maze

# neue Himmelsrichtung fuer LEFT, AHEAD, RIGHT, BACK
TABELLE = {
    "N": "WNOS",
    "O": "NOSW",
    "S": "WSON",
    "W": "SWNO",
}
VERSATZ = {"N": (-1, 0), "O": (0, 1), "S": (1, 0), "W": (0, -1)}


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        plan = [["#" for s in range(maze.width())] for z in range(maze.height())]
        zeile, spalte, hr = 1, 1, "S"
        while True:
            plan[zeile][spalte] = " "
            d = self.naechste(maze)
            if d == "stop":
                break
            maze.walk(d)
            zeile += VERSATZ[hr][0]
            spalte += VERSATZ[hr][1]
            hr = TABELLE[hr][d]
        aus = ""
        for z in plan:
            aus += "".join(z) + "\n"
            return aus

    def naechste(self, maze):
        offen = list(filter(lambda d: not maze.is_wall(d), Direction))
        if len(offen) == 1:
            return offen[0]
        if len(offen) == 2:
            return offen[-1]
        alt = {d: maze.marks(d) for d in offen}
        maze.mark(Direction.BACK)
        if not any(alt.values()):
            d = offen[1]
        elif alt[Direction.BACK] == 0:
            d = Direction.BACK
        elif all(maze.marks(a) >= 2 for a in offen):
            return "stop"
        else:
            d = max(offen, key=lambda a: maze.marks(a))
        maze.mark(d)
        return d
