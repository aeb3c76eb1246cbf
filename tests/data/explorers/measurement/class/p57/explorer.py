"""
Aufgabe Labyrinth / maze exercise

Blatt 7
"""
from labyrinth import Direction
from enum import Enum


class Himmel(Enum):
    NORD = 0
    OST = 1
    SUED = 2
    WEST = 3


class Agent:
    def __init__(self, maze):
        self.maze = maze
        self.ort = [1, 1]
        self.himmel = Himmel.SUED
        self.spur = [[1, 1]]

    def laufen(self, d):
        drehung = {Direction.LEFT: -1, Direction.AHEAD: 0, Direction.RIGHT: 1, Direction.BACK: 2}
        self.himmel = Himmel((self.himmel.value + drehung[d]) % 4)
        if self.himmel == Himmel.NORD:
            self.ort[1] -= 1
        if self.himmel == Himmel.OST:
            self.ort[0] += 1
        if self.himmel == Himmel.SUED:
            self.ort[1] += 1
        if self.himmel == Himmel.WEST:
            self.ort[0] -= 1
        self.maze.walk(d)
        self.spur.append(list(self.ort))

    def offen(self):
        reihe = [Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK]
        return [d for d in reihe if not self.maze.is_wall(d)]

    def bis_zum_platz(self):
        while len(self.offen()) <= 3:
            self.laufen(self.offen()[0])

    def verlassen(self, d):
        self.maze.mark(d)
        self.laufen(d)


class Explorer:
    def explore_maze(self, maze):
        a = Agent(maze)
        while True:
            a.bis_zum_platz()
            unberuehrt = all(maze.marks(d) == 0 for d in a.offen())
            hinten = maze.marks(Direction.BACK)
            maze.mark(Direction.BACK)
            sortiert = sorted(a.offen(), key=lambda d: maze.marks(d))
            if unberuehrt:
                a.verlassen(a.offen()[0])
            elif hinten == 0:
                a.verlassen(Direction.BACK)
            elif maze.marks(sortiert[0]) >= 2:
                break
            else:
                a.verlassen(sortiert[0])
        bild = ""
        for y in range(maze.height()):
            for x in range(maze.width()):
                bild += " " if [x, y] in a.spur else "#"
            bild += "\n"
        return bild
