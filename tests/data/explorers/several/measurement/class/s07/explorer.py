from labyrinth import Direction, Examples, Maze


def new_direction(compass, turn):
    # compass: 0 south, 1 west, 2 north, 3 east
    if turn == Direction.RIGHT:
        compass += 1
    elif turn == Direction.BACK:
        compass += 2
    elif turn == Direction.LEFT:
        compass += 3
    if compass > 3:
        compass -= 4
    return compass


def pick(maze, options):
    for wanted in (1, 0):
        for o in options:
            if maze.marks(o) == wanted:
                return o
    return None


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        trail = []
        here = [1, 1]
        compass = 0

        for step in range(10 * maze.width() * maze.height()):
            trail.append(here.copy())
            options = [o for o in Direction if not maze.is_wall(o)]
            turn = options[0]

            if len(options) >= 3:
                marked = [o for o in options if maze.marks(o) != 0]
                if len(marked) == 0:
                    maze.mark(Direction.BACK)
                    turn = options[0]
                elif Direction.BACK in marked:
                    turn = Direction.BACK
                else:
                    turn = pick(maze, options)
                maze.mark(turn)

            maze.walk(turn)
            compass = new_direction(compass, turn)
            here[0] += [0, 1, 0, -1][compass]
            here[1] += [1, 0, -1, 0][compass]

        picture = []
        for i in range(maze.height()):
            picture.append(list("#" * maze.width()))
        for cx, cy in trail:
            picture[cy][cx] = "."
        result = ""
        for line in picture:
            result = result + "".join(line) + "\n"
        return result
