from labyrinth import Direction

SEITEN = (Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT)


class Explorer:
    def explore_maze(self, maze):
        w = maze.width()
        zellen = ["#"] * (w * maze.height())
        sprung = [w, -1, -w, 1]
        i = w + 1
        while True:
            zellen[i] = " "
            offen = [k for k in (0, 1, 3, 2) if not maze.is_wall(SEITEN[k])]
            k = offen[0]
            if len(offen) >= 3:
                vorher = [maze.marks(s) for s in SEITEN]
                if sum(vorher) == 0:
                    maze.mark(Direction.BACK)
                elif vorher[2] == 0:
                    maze.mark(Direction.BACK)
                    k = 2
                else:
                    maze.mark(Direction.BACK)
                    k = min(offen, key=lambda n: maze.marks(SEITEN[n]))
                    if maze.marks(SEITEN[k]) > 1:
                        break
            maze.walk(SEITEN[k])
            i += sprung[k]
            sprung = sprung[k:] + sprung[:k]
        alles = "".join(zellen)
        return "\n".join(alles[a:a + w] for a in range(0, len(alles), w))
