from labyrinth import Direction


class Canvas:
    def __init__(self, width, height):
        self.data = [[" "] * width for _ in range(height)]

    def put(self, row, col, wall):
        self.data[row][col] = "#" if wall else " "

    def __str__(self):
        return "\n".join("".join(line) for line in self.data)


class Explorer:
    # what is left, ahead, right and back of me, as (row, col)
    VIEW = [(0, 1), (1, 0), (0, -1), (-1, 0)]

    def explore_maze(self, maze):
        canvas = Canvas(maze.width(), maze.height())
        view = self.VIEW
        row = col = 1
        while True:
            ranking = []
            for d, (dr, dc) in zip(Direction, view):
                canvas.put(row + dr, col + dc, maze.is_wall(d))
                if not maze.is_wall(d):
                    ranking.append((maze.marks(d), d))
            count, d = min(ranking)
            if len(ranking) >= 3:
                if (0, Direction.BACK) in ranking and max(ranking)[0] > 0:
                    d = Direction.BACK
                maze.mark(Direction.BACK)
                if maze.marks(d) >= 2:
                    return str(canvas)
                maze.mark(d)
            maze.walk(d)
            row, col = row + view[d][0], col + view[d][1]
            view = [view[(d - 1 + i) % 4] for i in range(4)]
