import random

from labyrinth import Direction

random.seed(42)
OFFSETS = {Direction.AHEAD: (1, 0), Direction.BACK: (-1, 0), Direction.LEFT: (0, 1), Direction.RIGHT: (0, -1)}


class Explorer:
    def explore_maze(self, maze):
        board = []
        for _ in range(maze.height()):
            board.append(["#"] * maze.width())
        r, c = 1, 1
        while True:
            board[r][c] = " "
            ways = [d for d in OFFSETS if not maze.is_wall(d)]
            forward = [d for d in ways if d != Direction.BACK]
            if len(ways) < 3:
                d = forward[0] if forward else Direction.BACK
            else:
                old = sum(maze.marks(w) for w in ways)
                maze.mark(Direction.BACK)
                low = min(maze.marks(w) for w in ways)
                if old > 0 and maze.marks(Direction.BACK) == 1:
                    d = Direction.BACK
                elif low >= 2:
                    break
                else:
                    d = random.choice([w for w in ways if maze.marks(w) == low])
                maze.mark(d)
            maze.walk(d)
            r += OFFSETS[d][0]
            c += OFFSETS[d][1]
        return "\n".join("".join(b) for b in board)
