from labyrinth import Direction, Examples


def ausgaenge(m):
    return [d for d in [Direction.AHEAD, Direction.RIGHT, Direction.LEFT, Direction.BACK] if not m.is_wall(d)]


def am_platz(m):
    alt = [m.marks(d) for d in ausgaenge(m)]
    m.mark(Direction.BACK)
    if alt[-1] == 0 and sum(alt) != 0:
        return Direction.BACK
    for anzahl in (0, 1):
        for d in ausgaenge(m):
            if m.marks(d) == anzahl:
                return d
    return "ende"


class Explorer:
    def explore_maze(self, maze):
        plan = [list("#" * maze.width()) for i in range(maze.height())]
        zeile, spalte, rechts = 1, 1, 0
        plan[1][1] = " "
        while True:
            d = ausgaenge(maze)[0]
            if len(ausgaenge(maze)) > 2:
                d = am_platz(maze)
                if d == "ende":
                    break
                maze.mark(d)
            maze.walk(d)
            rechts += int(d) - 1
            zeile += [1, 0, -1, 0][rechts % 4]
            spalte += [0, -1, 0, 1][rechts % 4]
            plan[zeile][spalte] = " "
            if zeile == 1 and spalte == 1:
                print("wieder am Start")
                break
        return "".join("".join(p) + "\n" for p in plan)


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
