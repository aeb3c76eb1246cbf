"""
Aufgabe Labyrinth / maze exercise

Blatt 7
"""
from labyrinth import Direction

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


class Explorer:
    def __init__(self):
        self.known = {}
        self.heading = 2
        self.maze = None

    def to_relative(self, compass):
        diff = (compass - self.heading) % 4
        if diff == 0:
            return Direction.AHEAD
        elif diff == 1:
            return Direction.RIGHT
        elif diff == 2:
            return Direction.BACK
        else:
            return Direction.LEFT

    def go(self, compass):
        self.maze.walk(self.to_relative(compass))
        self.heading = compass

    def search(self, row, col):
        self.known[(row, col)] = " "
        for compass in range(4):
            r = row + STEPS[compass][0]
            c = col + STEPS[compass][1]
            if (r, c) in self.known:
                continue
            if self.maze.is_wall(self.to_relative(compass)):
                self.known[(r, c)] = "#"
                continue
            self.go(compass)
            self.search(r, c)
            self.go((compass + 2) % 4)

    def as_text(self):
        lines = []
        for row in range(self.maze.height()):
            line = []
            for col in range(self.maze.width()):
                line.append(self.known[(row, col)])
            lines.append("".join(line))
        return "\n".join(lines)

    def count_open(self):
        n = 0
        for value in self.known.values():
            if value == " ":
                n += 1
        return n

    def explore_maze(self, maze):
        self.maze = maze
        self.known = {}
        self.heading = 2
        print("size", maze.width(), maze.height())
        self.search(1, 1)
        print("open cells:", self.count_open())
        text = self.as_text()
        print(text)
        return text
