from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        karte = [["#"] * maze.width() for _ in range(maze.height())]
        x, y = 1, 1
        dx, dy = 0, 1
        while True:
            karte[y][x] = " "
            offen = [r for r in Direction if not maze.is_wall(r)]
            if len(offen) >= 3:
                war_schon_da = any(maze.marks(r) for r in offen)
                maze.mark(Direction.BACK)
                if not war_schon_da:
                    r = offen[-2]
                elif maze.marks(Direction.BACK) == 0:
                    r = Direction.BACK
                elif all(maze.marks(r) >= 2 for r in offen):
                    break
                else:
                    r = min(offen, key=maze.marks)
                maze.mark(r)
            else:
                r = offen[0]
            maze.walk(r)
            if r == Direction.LEFT:
                dx, dy = dy, -dx
            elif r == Direction.RIGHT:
                dx, dy = -dy, dx
            elif r == Direction.BACK:
                dx, dy = -dx, -dy
            x += dx
            y += dy
        return "\n".join("".join(zeile) for zeile in karte)
