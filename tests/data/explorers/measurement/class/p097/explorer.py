from labyrinth import Direction, Examples, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        self.maze = maze
        # vorne steht immer, wohin ich gerade schaue
        self.kompass = ["sueden", "westen", "norden", "osten"]
        self.ort = {"x": 1, "y": 1}
        self.spur = {}
        self.merken()
        while True:
            self.bis_zur_kreuzung()
            ausgang = self.entscheiden()
            if ausgang == "fertig":
                return self.zeichnen()
            maze.mark(ausgang)
            self.schritt(ausgang)

    def merken(self):
        if self.ort["y"] not in self.spur:
            self.spur[self.ort["y"]] = []
        self.spur[self.ort["y"]].append(self.ort["x"])

    def ausgaenge(self):
        liste = []
        for seite in [Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK]:
            if not self.maze.is_wall(seite):
                liste.append(seite)
        return liste

    def bis_zur_kreuzung(self):
        while len(self.ausgaenge()) < 3:
            weiter = [s for s in self.ausgaenge() if s != Direction.BACK]
            self.schritt(weiter[0])

    def entscheiden(self):
        neu = True
        for seite in self.ausgaenge():
            if self.maze.marks(seite) != 0:
                neu = False
        umkehren = not neu and self.maze.marks(Direction.BACK) == 0
        self.maze.mark(Direction.BACK)
        if neu:
            return self.ausgaenge()[0]
        if umkehren:
            return Direction.BACK
        striche = [self.maze.marks(s) for s in self.ausgaenge()]
        if min(striche) >= 2:
            return "fertig"
        for seite in self.ausgaenge():
            if self.maze.marks(seite) == min(striche):
                return seite

    def drehen(self, seite):
        if seite == Direction.RIGHT:
            self.kompass = self.kompass[1:] + self.kompass[:1]
        elif seite == Direction.BACK:
            self.kompass = self.kompass[2:] + self.kompass[:2]
        elif seite == Direction.LEFT:
            self.kompass = self.kompass[3:] + self.kompass[:3]

    def schritt(self, seite):
        self.maze.walk(seite)
        self.drehen(seite)
        if self.kompass[0] == "norden":
            self.ort["y"] -= 1
        elif self.kompass[0] == "sueden":
            self.ort["y"] += 1
        elif self.kompass[0] == "osten":
            self.ort["x"] += 1
        elif self.kompass[0] == "westen":
            self.ort["x"] -= 1
        self.merken()

    def zeichnen(self):
        bild = ""
        for y in range(self.maze.height()):
            for x in range(self.maze.width()):
                if y in self.spur and x in self.spur[y]:
                    bild += " "
                else:
                    bild += "#"
            bild += "\n"
        return bild
