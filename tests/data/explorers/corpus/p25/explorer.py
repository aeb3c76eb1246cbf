"""Every passage is used once in each direction (Tarry)."""
from labyrinth import Direction

RING = "NESW"
OFF = dict(N=(0, -1), E=(1, 0), S=(0, 1), W=(-1, 0))


def opposite(c):
    return RING[RING.index(c) - 2]


class Explorer:
    def explore_maze(self, maze):
        unused = {}
        spot, face, entered = (1, 1), "S", None
        while True:
            names = {RING[(RING.index(face) + d - 1) % 4]: d for d in Direction}
            if spot not in unused:
                unused[spot] = [c for c, d in names.items() if not maze.is_wall(d)]
                unused[spot].sort(key=lambda c: c != entered)
            if not unused[spot]:
                break
            face = unused[spot].pop()
            maze.walk(names[face])
            entered = opposite(face)
            spot = spot[0] + OFF[face][0], spot[1] + OFF[face][1]
        return "\r\n".join(
            "".join(" " if (x, y) in unused else "#" for x in range(maze.width()))
            for y in range(maze.height()))
