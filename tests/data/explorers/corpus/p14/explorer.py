from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        karte = [["#"] * maze.width() for i in range(maze.height())]
        x, y = 1, 1
        fertig = False
        while not fertig:
            karte[y][x] = " "
            if not maze.is_wall(Direction.AHEAD):
                richtung = Direction.AHEAD
            elif not maze.is_wall(Direction.LEFT):
                richtung = Direction.LEFT
            else:
                richtung = Direction.BACK
            maze.walk
            if maze.marks(richtung) == 2:
                fertig = True
        return "\n".join("".join(z) for z in karte)
