from labyrinth import Direction

L = Direction.LEFT
A = Direction.AHEAD
R = Direction.RIGHT
B = Direction.BACK


class Explorer:
    def explore_maze(self, maze):
        w = maze.width()
        cells = ["#"] * (w * maze.height())
        index = w + 1
        degrees = 270
        while True:
            cells[index] = " "
            if self.walls(maze) <= 1:
                move = self.crossing(maze)
                if move == "stop":
                    break
                maze.mark(move)
            else:
                move = self.follow(maze)
            maze.walk(move)
            degrees = self.rotate(degrees, move)
            index += {0: 1, 90: -w, 180: -1, 270: w}[degrees]
        out = []
        for start in range(0, len(cells), w):
            out.append("".join(cells[start:start + w]))
        return "\n".join(out)

    def rotate(self, degrees, move):
        if move == L:
            degrees += 90
        elif move == R:
            degrees -= 90
        elif move == B:
            degrees += 180
        degrees = degrees % 360
        return degrees

    def walls(self, maze):
        n = 0
        for d in [L, A, R, B]:
            if maze.is_wall(d):
                n += 1
        return n

    def follow(self, maze):
        for d in [L, R, A]:
            if not maze.is_wall(d):
                return d
        return B

    def crossing(self, maze):
        zero = []
        one = []
        others = 0
        for d in [L, A, R]:
            if maze.is_wall(d):
                continue
            others += maze.marks(d)
            if maze.marks(d) == 0:
                zero.append(d)
            elif maze.marks(d) == 1:
                one.append(d)
        if others > 0 and maze.marks(B) == 1:
            return B
        if zero:
            return zero[0]
        if one:
            return one[0]
        return "stop"
