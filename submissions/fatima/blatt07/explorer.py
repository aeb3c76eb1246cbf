import random
from labyrinth import Direction

DEBUG = True

# complex numbers make turning easy: multiply by i
TURN = {Direction.AHEAD: 1, Direction.RIGHT: 1j, Direction.BACK: -1, Direction.LEFT: -1j}


class Explorer:

    def picture(self):
        return "\n".join(self.rows)

    def carve(self, p):
        x, y = int(p.real), int(p.imag)
        self.rows[y] = self.rows[y][:x] + " " + self.rows[y][x + 1:]

    def explore_maze(self, maze):
        self.rows = ["#" * maze.width()] * maze.height()
        here, facing = 1 + 1j, 1j
        while 1:
            self.carve(here)
            if DEBUG:
                print("at", here)
                print(self.picture())
            options = [d for d in TURN if not maze.is_wall(d)]
            if len(options) > 2:
                total = sum(maze.marks(d) for d in options)
                maze.mark(Direction.BACK)
                lowest = min(maze.marks(d) for d in options)
                if total > 0 and maze.marks(Direction.BACK) == 1:
                    options = [Direction.BACK]
                elif lowest >= 2:
                    break
                else:
                    options = [d for d in options if maze.marks(d) == lowest]
                go = random.choice(options)
                maze.mark(go)
            else:
                if len(options) == 2 and Direction.BACK in options:
                    options.remove(Direction.BACK)
                go = random.choice(options)
            maze.walk(go)
            facing *= TURN[go]
            here += facing
        return self.picture()
