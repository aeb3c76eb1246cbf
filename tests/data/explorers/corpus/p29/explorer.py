from labyrinth import Direction

# Aufgabe 3


class Explorer:
    def explore_maze(self, maze):
        self.wege = [[0] * maze.width() for _ in range(maze.height())]
        self.ort = [1, 1]
        self.kompass = 3
        self.wege[1][1] = 1
        while True:
            self.bis_zum_platz(maze)
            l, g, r, z = [9 if maze.is_wall(d) else maze.marks(d) for d in Direction]
            maze.mark(Direction.BACK)
            kleinste = min(l, g, r)
            if z == 0 and (0 < l < 9 or 0 < g < 9 or 0 < r < 9):
                raus = Direction.BACK
            elif kleinste >= 2:
                break
            elif g == kleinste:
                raus = Direction.AHEAD
            elif r == kleinste:
                raus = Direction.RIGHT
            else:
                raus = Direction.LEFT
            maze.mark(raus)
            self.laufen(maze, raus)
        print("fertig!")
        return "\n".join(str(z)[1:-1].replace(", ", "").replace("0", "#").replace("1", " ") for z in self.wege)

    def bis_zum_platz(self, maze):
        while sum(maze.is_wall(d) for d in Direction) >= 2:
            for d in Direction:
                if not maze.is_wall(d):
                    self.laufen(maze, d)
                    break

    def laufen(self, maze, d):
        maze.walk(d)
        self.kompass = (self.kompass + d - 2) % 4 + 1
        achse = self.kompass % 2
        self.ort[achse] += 1 if self.kompass in (2, 3) else -1
        self.wege[self.ort[1]][self.ort[0]] = 1
