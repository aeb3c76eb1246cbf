import io
import random

from labyrinth import Direction


class Zelle:
    def __init__(self, x, y):
        self.x, self.y = x, y
        self.zeichen = "#"


class Explorer:
    def explore_maze(self, maze):
        self.maze = maze
        self.blick = 2
        self.zellen = [[Zelle(x, y) for x in range(maze.width())] for y in range(maze.height())]
        auftraege = [self.besuche(self.zellen[1][1])]
        while auftraege:
            try:
                auftraege.append(self.besuche(next(auftraege[-1])))
            except StopIteration:
                auftraege.pop()
        puffer = io.StringIO()
        for reihe in self.zellen:
            print(*(z.zeichen for z in reihe), sep="", file=puffer)
        return puffer.getvalue()

    def relativ(self, himmel):
        return list(Direction)[(himmel - self.blick + 1) % 4]

    def besuche(self, zelle):
        zelle.zeichen = " "
        for himmel in random.sample(range(4), 4):
            nachbar = self.zellen[zelle.y + (-1, 0, 1, 0)[himmel]][zelle.x + (0, 1, 0, -1)[himmel]]
            if nachbar.zeichen == " " or self.maze.is_wall(self.relativ(himmel)):
                continue
            self.maze.walk(self.relativ(himmel))
            self.blick = himmel
            yield nachbar
            self.maze.walk(self.relativ(himmel + 2))
            self.blick = (himmel + 2) % 4
