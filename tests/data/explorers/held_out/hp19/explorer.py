from labyrinth import Direction, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        grid = [["#"] * maze.width()] * maze.height()
        position, delta = [1, 1], [1, 0]
        direction = self.next_direction(maze)
        grid[1][1] = " "
        while direction is not None:
            maze.walk(direction)
            a, b = delta
            delta = {"LEFT": [-b, a], "AHEAD": [a, b], "RIGHT": [b, -a], "BACK": [-a, -b]}[direction.name]
            position = [p + d for p, d in zip(position, delta)]
            grid[position[0]][position[1]] = " "
            direction = self.next_direction(maze)
        return "\n".join(["".join(row) for row in grid])

    @staticmethod
    def next_direction(maze):
        by_marks = {0: [], 1: [], 2: []}
        for d in Direction:
            if not maze.is_wall(d):
                by_marks[min(maze.marks(d), 2)].append(d)
        if sum(len(v) for v in by_marks.values()) < 3:
            return by_marks[0][0]
        maze.mark(Direction.BACK)
        if Direction.BACK in by_marks[0] and (by_marks[1] or by_marks[2]):
            candidates = [Direction.BACK]
        else:
            candidates = [d for d in by_marks[0] + by_marks[1] if d != Direction.BACK]
        if not candidates:
            return None
        maze.mark(candidates[0])
        return candidates[0]
