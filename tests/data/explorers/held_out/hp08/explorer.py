from labyrinth import Direction, Maze


class Explorer:
    def is_junction(self, maze):
        return [maze.is_wall(d) for d in Direction].count(False) >= 3

    def all_done(self, maze):
        for d in Direction:
            if maze.marks(d) < 2:
                return False
        return True

    def explore_maze(self, maze: Maze) -> str:
        w = maze.width()
        cells = bytearray(b"#" * (w * maze.height()))
        index, heading = w + 1, 2
        while True:
            cells[index] = 32
            free = [d for d in Direction if not maze.is_wall(d)]
            target = free[0]
            if self.is_junction(maze):
                fresh = not any(map(maze.marks, free))
                unmarked_entry = maze.marks(Direction.BACK) == 0
                maze.mark(Direction.BACK)
                if fresh:
                    pass
                elif unmarked_entry:
                    target = Direction.BACK
                elif self.all_done(maze):
                    break
                else:
                    target = min(free, key=lambda d: maze.marks(d))
                maze.mark(target)
            maze.walk(target)
            heading = (heading + target.value - 1) % 4
            index += (-w, 1, w, -1)[heading]
        s = cells.decode()
        return "\n".join(s[i:i + w] for i in range(0, len(s), w))
