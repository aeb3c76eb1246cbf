# I remember everything I saw and always take the shortest way to a cell I have not been on.
from collections import deque
from labyrinth import Direction

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # clockwise


def route(start, floor, visited):
    queue = deque([(start, [])])
    queued = {start}
    while queue:
        (x, y), way = queue.popleft()
        if (x, y) not in visited:
            return way
        for i, (dx, dy) in enumerate(STEPS):
            cell = (x + dx, y + dy)
            if cell in floor and cell not in queued:
                queued.add(cell)
                queue.append((cell, way + [i]))
    return []


class Explorer:
    def explore_maze(self, maze):
        x, y, heading = 1, 1, 1
        floor, visited = {(1, 1)}, set()
        while True:
            visited.add((x, y))
            for d in Direction:
                if not maze.is_wall(d):
                    dx, dy = STEPS[(heading + d - 1) % 4]
                    floor.add((x + dx, y + dy))
            way = route((x, y), floor, visited)
            if not way:
                break
            for i in way:
                maze.walk(Direction((i - heading + 1) % 4))
                heading = i
                x += STEPS[i][0]
                y += STEPS[i][1]
        out = ""
        for row in range(maze.height()):
            for col in range(maze.width()):
                out += " " if (col, row) in floor else "#"
            out += "\n"
        return out
