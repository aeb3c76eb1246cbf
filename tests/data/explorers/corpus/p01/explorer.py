from labyrinth import Direction


class Explorer:
    def explore_maze(self, maze):
        width = maze.width()
        height = maze.height()
        known = {(1, 1)}
        pos = [1, 1]
        compass = ["south", "west", "north", "east"]
        facing = 0
        running = True
        while running:
            free = list(filter(lambda d: not maze.is_wall(d), [Direction.RIGHT, Direction.AHEAD, Direction.LEFT]))
            if len(free) == 0:
                nxt = Direction.BACK
            elif len(free) == 1 or maze.is_wall(Direction.BACK):
                nxt = free[0]
            else:
                maze.mark(Direction.BACK)
                free.append(Direction.BACK)
                nxt = free[0]
                for f in free:
                    if maze.marks(f) < maze.marks(nxt):
                        nxt = f
                if maze.marks(nxt) >= 2:
                    running = False
                    continue
                maze.mark(nxt)
            maze.walk(nxt)
            if nxt == Direction.RIGHT:
                facing += 1
            elif nxt == Direction.BACK:
                facing += 2
            elif nxt == Direction.LEFT:
                facing += 3
            name = compass[facing % 4]
            if name == "south":
                pos[1] += 1
            elif name == "north":
                pos[1] -= 1
            elif name == "east":
                pos[0] += 1
            elif name == "west":
                pos[0] -= 1
            known.add(tuple(pos))
        s = ""
        for i in range(width * height):
            s += " " if (i % width, i // width) in known else "#"
            if i % width == width - 1:
                s += "\n"
        return s
