from labyrinth import Direction, Examples, Maze

LEFT_OF = {"north": "east", "east": "south", "south": "west", "west": "north"}
RIGHT_OF = {"north": "west", "west": "south", "south": "east", "east": "north"}
OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}
OFFSET = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
SIDES = (Direction.AHEAD, Direction.RIGHT, Direction.LEFT, Direction.BACK)


def turned(heading, side):
    if side == Direction.LEFT:
        return LEFT_OF[heading]
    if side == Direction.RIGHT:
        return RIGHT_OF[heading]
    if side == Direction.BACK:
        return OPPOSITE[heading]
    return heading


def neighbour(pos, heading):
    dx, dy = OFFSET[heading]
    return (pos[0] + dx, pos[1] + dy)


def choose(maze, exits):
    """The four rules. Gives None if the maze is done."""
    found = {side: maze.marks(side) for side in exits}
    maze.mark(Direction.BACK)
    if sum(found.values()) == 0:
        return exits[0]
    if found[Direction.BACK] == 0:
        return Direction.BACK
    if all(maze.marks(side) >= 2 for side in exits):
        return None
    return min(exits, key=maze.marks)


def to_text(cells, width, height):
    rows = []
    for y in range(height):
        row = [" " if (x, y) in cells else "#" for x in range(width)]
        rows.append("".join(row))
    return "\n".join(rows)


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        pos = (1, 1)
        heading = "south"
        cells = {pos}
        while True:
            exits = [side for side in SIDES if not maze.is_wall(side)]
            for side in exits:
                cells.add(neighbour(pos, turned(heading, side)))
            if len(exits) >= 3:
                side = choose(maze, exits)
                if side is None:
                    return to_text(cells, maze.width(), maze.height())
                maze.mark(side)
            else:
                side = exits[0]
            maze.walk(side)
            heading = turned(heading, side)
            pos = neighbour(pos, heading)
