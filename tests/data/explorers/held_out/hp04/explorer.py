from labyrinth import Direction as D

LEFT_OF = {"south": "west", "west": "north", "north": "east", "east": "south"}
RIGHT_OF = {v: k for k, v in LEFT_OF.items()}
MOVES = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


class Explorer:
    def turned(self, facing, d):
        if d == D.LEFT:
            return LEFT_OF[facing]
        if d == D.RIGHT:
            return RIGHT_OF[facing]
        if d == D.BACK:
            return LEFT_OF[LEFT_OF[facing]]
        return facing

    def choose(self, maze):
        counts = {d: maze.marks(d) for d in D if not maze.is_wall(d)}
        if len(counts) < 3:
            return next(iter(counts))
        maze.mark(D.BACK)
        if counts[D.BACK] == 0 and max(counts.values()) > 0:
            choice = D.BACK
        else:
            counts[D.BACK] += 1
            if min(counts.values()) > 1:
                return None
            choice = min(counts, key=counts.get)
        maze.mark(choice)
        return choice

    def explore_maze(self, maze):
        cells = {(1, 1): " "}
        x, y, facing = 1, 1, "south"
        while (d := self.choose(maze)) is not None:
            maze.walk(d)
            facing = self.turned(facing, d)
            x, y = x + MOVES[facing][0], y + MOVES[facing][1]
            cells[x, y] = " "
        return "\n".join(
            "".join(cells.get((i, j), "#") for i in range(maze.width())) for j in range(maze.height())
        )
