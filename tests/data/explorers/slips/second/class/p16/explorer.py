from labyrinth import Direction
from collections import deque


class Explorer:
    def schritt(self, d):
        self.lab.walk(d)
        if d == Direction.LEFT:
            self.rose.rotate(1)
        elif d == Direction.RIGHT:
            self.rose.rotate(-1)
        elif d == Direction.BACK:
            self.rose.rotate(1)
        self.feld += self.rose[0]

    def ausgaenge(self):
        liste = []
        for d in [Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK]:
            if not self.lab.isWall(d):
                liste.append(d)
        return liste

    def explore_maze(self, maze):
        self.lab = maze
        b = maze.width()
        # vorne steht immer die Blickrichtung
        self.rose = deque([b, -1, -b, 1])
        self.feld = b + 1
        plan = ["#"] * (b * maze.height())
        while True:
            plan[self.feld] = " "
            aus = self.ausgaenge()
            if len(aus) <= 2:
                self.schritt(aus[0])
                continue
            neu = sum([maze.marks(d) for d in aus]) == 0
            maze.mark(Direction.BACK)
            if min([maze.marks(d) for d in aus]) >= 2:
                break
            if neu:
                ziel = Direction.AHEAD
            elif maze.marks(Direction.BACK) == 1:
                ziel = Direction.BACK
            else:
                ziel = min(aus, key=lambda d: maze.marks(d))
            maze.mark(ziel)
            self.schritt(ziel)
        ergebnis = ""
        for i in range(0, len(plan), b):
            ergebnis += "".join(plan[i:i + b]) + "\n"
        return ergebnis
