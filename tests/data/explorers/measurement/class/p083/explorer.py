from labyrinth import Direction, Examples, Maze


class Explorer:
    def __init__(self):
        self.x = 1
        self.y = 1
        self.richtung = "S"

    def gehen(self, maze, wohin):
        maze.walk(wohin)
        if wohin == Direction.LEFT:
            if self.richtung == "N":
                self.richtung = "W"
            elif self.richtung == "W":
                self.richtung = "S"
            elif self.richtung == "S":
                self.richtung = "O"
            elif self.richtung == "O":
                self.richtung = "N"
        if wohin == Direction.RIGHT:
            if self.richtung == "N":
                self.richtung = "O"
            elif self.richtung == "O":
                self.richtung = "S"
            elif self.richtung == "S":
                self.richtung = "W"
            elif self.richtung == "W":
                self.richtung = "N"
        if wohin == Direction.BACK:
            if self.richtung == "N":
                self.richtung = "S"
            elif self.richtung == "S":
                richtung = "N"
            elif self.richtung == "O":
                self.richtung = "W"
            elif self.richtung == "W":
                self.richtung = "O"
        # Koordinaten anpassen
        if self.richtung == "N":
            self.y = self.y - 1
        elif self.richtung == "S":
            self.y = self.y + 1
        elif self.richtung == "O":
            self.x = self.x + 1
        else:
            self.x = self.x - 1

    def explore_maze(self, maze: Maze) -> str:
        karte = [["#"] * maze.width() for i in range(maze.height())]
        while True:
            karte[self.y][self.x] = " "
            offen = []
            for d in [Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK]:
                if not maze.is_wall(d):
                    offen.append(d)
            if len(offen) <= 2:
                if Direction.AHEAD in offen:
                    self.gehen(maze, Direction.AHEAD)
                elif Direction.LEFT in offen:
                    self.gehen(maze, Direction.LEFT)
                elif Direction.RIGHT in offen:
                    self.gehen(maze, Direction.RIGHT)
                else:
                    self.gehen(maze, Direction.BACK)
            else:
                summe = 0
                for d in offen:
                    summe = summe + maze.marks(d)
                hinten = maze.marks(Direction.BACK)
                maze.mark(Direction.BACK)
                if summe == 0:
                    wahl = offen[0]
                elif hinten == 0:
                    wahl = Direction.BACK
                else:
                    wahl = offen[0]
                    for d in offen:
                        if maze.marks(d) < maze.marks(wahl):
                            wahl = d
                    if maze.marks(wahl) >= 2:
                        break
                maze.mark(wahl)
                self.gehen(maze, wahl)
        text = ""
        for zeile in karte:
            for zeichen in zeile:
                text = text + zeichen
            text = text + "\n"
            return text
