import math
from labyrinth import Direction

class Explorer:

    def explore_maze(self, maze):
        phi = math.pi / 2
        px, py = 1, 1
        punkte = [(px, py)]
        while True:
            kandidaten = [(maze.marks(d), d == Direction.BACK, d) for d in Direction if not maze.is_wall(d)]
            if len(kandidaten) < 3:
                wohin = min(kandidaten)[2]
            else:
                maze.mark(Direction.BACK)
                if max(kandidaten)[0] > 0 and maze.marks(Direction.BACK) == 1:
                    wohin = Direction.BACK
                else:
                    kandidaten.pop()
                    zahl, _, wohin = min(kandidaten)
                    if zahl >= 2:
                        break
                maze.mark(wohin)
            maze.walk(wohin)
            # erst laufen, dann drehen
            px += round(math.cos(phi))
            py += round(math.sin(phi))
            phi += (wohin - 1) * math.pi / 2
            punkte.append((px, py))
        punkte = set(punkte)
        zeilen = ["".join(" " if (x, y) in punkte else "#" for x in range(maze.width()))
                  for y in range(maze.height())]
        return "\n".join(zeilen)
