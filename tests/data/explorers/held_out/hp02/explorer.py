from labyrinth import Direction, Maze

TURN = {Direction.LEFT: -1j, Direction.AHEAD: 1, Direction.RIGHT: 1j, Direction.BACK: -1}


def fewest(maze, exits):
    best = None
    lowest = 2
    for e in exits:
        if maze.marks(e) < lowest:
            best = e
    return best


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        pos, step = 1 + 1j, 1j
        floor = {pos}
        while True:
            exits = [d for d in TURN if not maze.is_wall(d)]
            way = exits[0]
            if len(exits) > 2:
                before = [maze.marks(e) for e in exits]
                maze.mark(Direction.BACK)
                if sum(before) > 0:
                    way = Direction.BACK if before[-1] == 0 else fewest(maze, exits)
                if way is None:
                    break
                maze.mark(way)
            maze.walk(way)
            step *= TURN[way]
            pos += step
            floor.add(pos)
        text = ""
        for y in range(maze.height()):
            for x in range(maze.width()):
                text += " " if complex(x, y) in floor else "#"
            text += "\n"
        return text
