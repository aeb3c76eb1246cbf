from labyrinth import Direction

DELTA = {0: (-1, 0), 1: (0, 1), 2: (1, 0), 3: (0, -1)}


class Explorer:
    def explore_maze(self, maze):
        state = {"row": 1, "col": 1, "dir": 2, "map": {}}
        for attempt in range(10 ** 7):
            state["map"][state["row"], state["col"]] = True
            exits = [d for d in range(4) if not maze.is_wall(Direction(d))]
            if len(exits) <= 2:
                self.go(maze, state, exits[0])
                continue
            known = any(maze.marks(Direction(d)) for d in exits)
            maze.mark(Direction.BACK)
            usable = [d for d in exits if maze.marks(Direction(d)) <= 1]
            if known and maze.marks(Direction.BACK) == 1:
                usable = [3]
            if usable == []:
                break
            if known:
                d = usable[-1]
            else:
                d = usable[0]
            maze.mark(Direction(d))
            self.go(maze, state, d)
        out = []
        for r in range(maze.height()):
            out.append("")
            for c in range(maze.width()):
                out[r] += " " if state["map"].get((r, c)) else "#"
        return "\n".join(out)

    def go(self, maze, state, d):
        maze.walk(Direction(d))
        state["dir"] = (state["dir"] + d + 3) % 4
        state["row"] += DELTA[state["dir"]][0]
        state["col"] += DELTA[state["dir"]][1]
