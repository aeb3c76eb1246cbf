from labyrinth import Direction, Examples, Maze

from enum import Enum


class Heading(Enum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3


class Agent:
    def __init__(self, maze):
        self.maze = maze
        self.row = 1
        self.col = 1
        self.heading = Heading.SOUTH
        self.trail = [(1, 1)]

    def exits(self):
        result = []
        for d in (Direction.RIGHT, Direction.AHEAD, Direction.LEFT, Direction.BACK):
            if not self.maze.is_wall(d):
                result.append(d)
        return result

    def at_junction(self):
        return len(self.exits()) in range(3, 5)

    def junction_is_new(self):
        for d in self.exits():
            if self.maze.marks(d) != 0:
                return False
        return True

    def finished(self):
        for d in self.exits():
            if self.maze.marks(d) < 2:
                return False
        return True

    def fewest_marks(self):
        best = None
        for d in self.exits():
            if best is None or self.maze.marks(d) < self.maze.marks(best):
                best = d
        return best

    def move(self, d):
        self.maze.walk(d)
        match d:
            case Direction.RIGHT:
                self.heading = Heading((self.heading.value + 1) % 4)
            case Direction.BACK:
                self.heading = Heading((self.heading.value + 2) % 4)
            case Direction.LEFT:
                self.heading = Heading((self.heading.value + 3) % 4)
        match self.heading:
            case Heading.NORTH:
                self.row -= 1
            case Heading.EAST:
                self.col += 1
            case Heading.SOUTH:
                self.row += 1
        self.trail.append((self.row, self.col))


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        agent = Agent(maze)
        while True:
            if agent.at_junction():
                new = agent.junction_is_new()
                maze.mark(Direction.BACK)
                if new:
                    way = agent.exits()[0]
                elif maze.marks(Direction.BACK) == 1:
                    way = Direction.BACK
                elif agent.finished():
                    return self.draw(maze, set(agent.trail))
                else:
                    way = agent.fewest_marks()
                maze.mark(way)
                agent.move(way)
            else:
                # BACK is last in the list, so only taken in a dead end
                agent.move(agent.exits()[0])

    def draw(self, maze, seen):
        picture = ""
        for r in range(maze.height()):
            for c in range(maze.width()):
                if (r, c) in seen:
                    picture += " "
                else:
                    picture += "#"
            picture += "\n"
        return picture
