from labyrinth import Direction

def tremaux(maze):
    """yields every direction that we walk"""
    back = Direction.BACK
    while True:
        doors = tuple(d for d in Direction if not maze.is_wall(d))
        if len(doors) >= 3:
            had = [d for d in doors if maze.marks(d)]
            maze.mark(back)
            if had and back not in had:
                doors = (back,)
            else:
                doors = sorted(doors, key=maze.marks)
                if maze.marks(doors[0]) == 2:
                    return
            maze.mark(doors[0])
        maze.walk(doors[0])
        yield doors[0]

class Explorer:
    def explore_maze(self, maze):
        inner = [bytearray(b"#" * maze.width()) for _ in range(maze.height())]
        p, v = complex(1, 1), 1j
        inner[1][1] = 32
        for d in tremaux(maze):
            v *= 1j ** (d - 1)
            p += v
            inner[round(p.imag)][round(p.real)] = 32
        top = "#" * (maze.width() + 2)
        return "\n".join([top] + ["#" + row.decode() + "#" for row in inner] + [top])
