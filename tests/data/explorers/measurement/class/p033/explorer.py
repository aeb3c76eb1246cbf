from labyrinth import Direction, Examples, Maze

L = Direction.LEFT
V = Direction.AHEAD
R = Direction.RIGHT
H = Direction.BACK


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        b = maze.width()
        h = maze.height()
        felder = ["#"] * (b * h)
        # hoch, rechts, runter, links in der langen Liste
        sprung = [-b, 1, b, -1]
        nr = b + 1
        k = 2
        while True:
            felder[nr] = " "
            frei = [d for d in (R, V, L, H) if not maze.is_wall(d)]
            if len(frei) >= 3:
                d = self.regeln(maze, frei)
                if d is None:
                    break
            elif R in frei:
                d = R
            elif V in frei:
                d = V
            elif L in frei:
                d = L
            else:
                d = H
            k = self.drehen(k, d)
            nr = nr + sprung[k]
            maze.walk(d)
        teile = []
        for i in range(0, b * h, b):
            teile.append("".join(felder[i:i + b]))
        return "\n".join(teile)

    def drehen(self, k, d):
        if d == R:
            k += 1
        elif d == H:
            k += 2
        elif d == L:
            k += 3
        return k % 4

    def regeln(self, maze, frei):
        vorher = sum(maze.marks(d) for d in frei)
        eingang = maze.marks(H)
        maze.mark(H)
        if vorher == 0:
            maze.mark(frei[0])
            return frei[0]
        if eingang == 0:
            maze.mark(H)
            return H
        kleinste = min(maze.marks(d) for d in frei)
        if kleinste > 1:
            return None
        for d in frei:
            if maze.marks(d) == kleinste:
                maze.mark(d)
                return d
