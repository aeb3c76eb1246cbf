from labyrinth import *

# Keep the left hand on the wall and you get everywhere.

LEFT_OF = {"N": "W", "W": "S", "S": "E", "E": "N"}


class Explorer:
    def explore_maze(self, maze):
        x = 1
        y = 1
        looking = "S"
        been = [(1, 1)]
        steps_done = set()
        while True:
            looking = LEFT_OF[looking]
            for d in (Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK):
                if not maze.is_wall(d):
                    break
                looking = LEFT_OF[LEFT_OF[LEFT_OF[looking]]]
            if (x, y, looking) in steps_done:
                break  # all the way round
            steps_done.add((x, y, looking))
            maze.walk(d)
            if looking == "N":
                y -= 1
            if looking == "S":
                y += 1
            if looking == "E":
                x += 1
            if looking == "W":
                x -= 1
            been.append((x, y))

        result = [list("#" * maze.width()) for _ in range(maze.height())]
        for x, y in been:
            result[y][x] = " "
        return "\n".join(map("".join, result))
