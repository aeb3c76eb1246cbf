from dataclasses import dataclass, field

from labyrinth import Direction, Maze


@dataclass
class Walker:
    maze: Maze
    x: int = 1
    y: int = 1
    facing: int = 2
    seen: set = field(default_factory=lambda: {(1, 1)})

    def walk(self, d):
        self.maze.walk(d)
        self.facing = (self.facing + d + 3) % 4
        match self.facing:
            case 0: self.y -= 1
            case 1: self.x += 1
            case 2: self.y += 1
            case 3: self.x -= 1
        self.seen.add((self.x, self.y))

    def leave(self, d):
        self.maze.mark(d)
        self.walk(d)


class Explorer:
    def explore_maze(self, maze):
        me = Walker(maze)
        while True:
            doors = list(filter(lambda d: not maze.is_wall(d), Direction))
            if len(doors) <= 2:
                me.walk(doors[0])
                continue
            marked = [d for d in doors if maze.marks(d)]
            maze.mark(Direction.BACK)
            if not marked:
                me.leave(doors[0])
            elif Direction.BACK not in marked:
                me.walk(Direction.BACK)
            elif min(maze.marks(d) for d in doors) >= 2:
                break
            else:
                me.leave(min(doors, key=maze.marks))
        rows = [["# "[(x, y) in me.seen] for x in range(maze.width())] for y in range(maze.height())]
        return "\n".join("".join(r) for r in rows)
