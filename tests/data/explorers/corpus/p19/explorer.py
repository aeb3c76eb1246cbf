from labyrinth import Direction


class Node:
    def __init__(self, x, y, parent):
        self.x = x
        self.y = y
        self.parent = parent


class Explorer:
    def explore_maze(self, maze):
        nodes = {(1, 1): Node(1, 1, None)}
        current = nodes[(1, 1)]
        fx, fy = 0, 1
        while current is not None:
            sides = [(Direction.LEFT, fy, -fx), (Direction.RIGHT, -fy, fx),
                     (Direction.AHEAD, fx, fy), (Direction.BACK, -fx, -fy)]
            target = current.parent
            for d, a, b in sides:
                key = (current.x + a, current.y + b)
                if key not in nodes and not maze.is_wall(d):
                    target = nodes[key] = Node(key[0], key[1], current)
                    break
            for d, a, b in sides:
                if target and (target.x - current.x, target.y - current.y) == (a, b):
                    maze.walk(d)
                    fx, fy = a, b
            current = target

        rows = []
        for y in range(maze.height()):
            row = [" " if (x, y) in nodes else "#" for x in range(maze.width())]
            rows.append(" ".join(row))
        return "\n".join(rows)
