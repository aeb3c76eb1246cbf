from labyrinth import Direction, Examples, Maze
from dataclasses import dataclass
from enum import Enum


class Heading(Enum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    def turn(self, direction):
        match direction:
            case Direction.LEFT:
                return Heading((self.value - 1) % 4)
            case Direction.RIGHT:
                return Heading((self.value + 1) % 4)
            case Direction.BACK:
                return Heading((self.value + 2) % 4)
        return self


@dataclass
class Agent:
    x: int = 1
    y: int = 1
    heading: Heading = Heading.SOUTH

    def advance(self, direction):
        self.heading.turn(direction)
        match self.heading:
            case Heading.NORTH:
                self.y -= 1
            case Heading.EAST:
                self.x += 1
            case Heading.SOUTH:
                self.y += 1
            case Heading.WEST:
                self.x -= 1


class Sketch:
    def __init__(self, width, height):
        self.rows = [["#" for _ in range(width)] for _ in range(height)]

    def carve(self, x, y):
        self.rows[y][x] = " "

    def __str__(self):
        return "\n".join("".join(row) for row in self.rows)


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        self.maze = maze
        agent = Agent()
        sketch = Sketch(maze.width(), maze.height())
        while True:
            sketch.carve(agent.x, agent.y)
            if self.is_junction():
                direction = self.apply_rules()
                if direction is None:
                    break
                maze.mark(direction)
            else:
                direction = self.exits()[0]
            maze.walk(direction)
            agent.advance(direction)
        return str(sketch)

    def exits(self):
        order = [Direction.LEFT, Direction.RIGHT, Direction.AHEAD, Direction.BACK]
        return [d for d in order if not self.maze.is_wall(d)]

    def is_junction(self):
        return len(self.exits()) >= 3

    def all_done(self):
        for d in self.exits():
            if self.maze.marks(d) < 2:
                return False
        return True

    def apply_rules(self):
        untouched = not any(self.maze.marks(d) for d in self.exits())
        fresh_entrance = self.maze.marks(Direction.BACK) == 0
        self.maze.mark(Direction.BACK)
        if untouched:  # rule 1
            return self.exits()[0]
        if fresh_entrance:  # rule 2
            return Direction.BACK
        if self.all_done():  # rule 3
            return None
        return sorted(self.exits(), key=self.maze.marks)[0]
