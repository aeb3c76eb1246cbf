from labyrinth import Direction

N, O, S, W = (0, -1), (1, 0), (0, 1), (-1, 0)
UHR = [N, O, S, W]


class Explorer:

    def absolut(self, d):
        i = UHR.index(self.sicht)
        return {Direction.LEFT: UHR[i - 1], Direction.AHEAD: UHR[i],
                Direction.RIGHT: UHR[i - 3], Direction.BACK: UHR[i - 2]}[d]

    def umschauen(self, maze):
        frei = []
        for d in Direction:
            if maze.is_wall(d):
                a, b = self.absolut(d)
                self.plan[self.y + b][self.x + a] = "#"
            else:
                frei.append(d)
        return frei

    def explore_maze(self, maze):
        h, w = maze.height(), maze.width()
        self.plan = [["#"] * w] + [["#"] + [" "] * (w - 2) + ["#"] for _ in range(h - 2)] + [["#"] * w]
        self.x, self.y, self.sicht = 1, 1, S
        while True:
            frei = self.umschauen(maze)
            d = frei[0]
            if len(frei) > 2:
                alt = [maze.marks(f) for f in frei]
                neu = alt[:-1] + [alt[-1] + 1]
                maze.mark(Direction.BACK)
                if min(neu) >= 2:
                    break
                d = frei[neu.index(min(neu))]
                if max(alt) > 0 and alt[-1] == 0:
                    d = Direction.BACK
                maze.mark(d)
            maze.walk(d)
            self.sicht = self.absolut(d)
            self.x += self.sicht[0]
            self.y += self.sicht[1]
        return "\n".join(map("".join, self.plan))
