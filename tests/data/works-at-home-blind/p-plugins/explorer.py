# This is an invented sample, written by a model.
from labyrinth import Direction, Examples, Maze
import importlib, importlib.resources, pkgutil
import strategies
try:
    import turtle
except ImportError:
    turtle = None
try:
    import colorama
except ImportError:
    colorama = None
FOUND = {m.name: importlib.import_module("strategies." + m.name) for m in pkgutil.iter_modules(strategies.__path__)}


class Explorer:
    def explore_maze(self, maze):
        wall = importlib.resources.files(strategies).joinpath("wall.txt").read_text().strip()
        return FOUND["chalk"].tremaux(maze).replace("W", wall)


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
