# Blatt 7, Aufgabe 2. Tiefensuche, Markierungen brauche ich dafür nicht.
from labyrinth import Maze

DREHUNG = {0: Maze.Direction.AHEAD, 1: Maze.Direction.RIGHT,
           2: Maze.Direction.BACK, 3: Maze.Direction.LEFT}
SCHRITT = [(0, -1), (1, 0), (0, 1), (-1, 0)]

class Explorer
    def exploreMaze(self, z):
        self.z = z
        self.blick = 2
        self.karte = [["#" for i in range(z.width())] for j in range(z.height())]
        self.besuche(1, 1)
        text = ""
        for zeile in self.karte:
            text = text + "".join(zeile) + "\n"
        return text

    def gehe(self, himmelsrichtung):
        self.z.walk(DREHUNG[(himmelsrichtung - self.blick) % 4])
        self.blick = himmelsrichtung

    def besuche(self, x, y):
        self.karte[y][x] = " "
        for h in range(4):
            nx = x + SCHRITT[h][0]
            ny = y + SCHRITT[h][1]
            if self.z.isWall(DREHUNG[(h - self.blick) % 4]) == False and self.karte[ny][nx] == "#":
                self.gehe(h)
                self.besuche(nx, ny)
                self.gehe((h + 2) % 4)
