"""
Aufgabe Labyrinth / maze exercise

Blatt 7
"""
from labyrinth import Direction

LINKS = {"N": "W", "W": "S", "S": "O", "O": "N"}
RECHTS = {"N": "O", "O": "S", "S": "W", "W": "N"}
ALLE = [Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK]


class Explorer:
    def explore_maze(self, maze):
        self.x = 1
        self.y = 1
        self.blick = "S"
        self.karte = [["#"] * maze.width() for _ in range(maze.height())]
        self.karte[1][1] = " "
        while True:
            frei = self.ausgaenge(maze)
            if len(frei) <= 2:
                self.gehe(maze, frei[0])
                continue
            d = self.platz(maze, frei)
            if d is None:
                break
            maze.mark(d)
            self.gehe(maze, d)
        text = ""
        for zeile in self.karte:
            text += "".join(zeile)
            text += "\n"
        return text

    def ausgaenge(self, maze):
        frei = []
        for d in ALLE:
            if not maze.is_wall(d):
                frei.append(d)
        return frei

    def platz(self, maze, frei):
        vorher = sum(maze.marks(d) for d in frei)
        maze.mark(Direction.BACK)
        # Regel 1
        if vorher == 0:
            return frei[0]
        # Regel 2
        if maze.marks(Direction.BACK) == 1:
            return Direction.BACK
        # Regel 3
        if any(maze.marks(d) > 1 for d in frei):
            return None
        return min(frei, key=maze.marks)

    def gehe(self, maze, d):
        maze.walk(d)
        if d == Direction.LEFT:
            self.blick = LINKS[self.blick]
        elif d == Direction.RIGHT:
            self.blick = RECHTS[self.blick]
        elif d == Direction.BACK:
            self.blick = LINKS[LINKS[self.blick]]
        if self.blick == "N":
            self.y -= 1
        elif self.blick == "S":
            self.y += 1
        elif self.blick == "O":
            self.x += 1
        else:
            self.x -= 1
        self.karte[self.y][self.x] = " "
