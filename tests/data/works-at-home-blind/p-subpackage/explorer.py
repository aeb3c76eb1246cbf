# This is an invented sample, written by a model.
from labyrinth import Direction, Examples, Maze
from solver import tremaux


class Explorer:
    def explore_maze(self, maze):
        return tremaux(maze)


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
