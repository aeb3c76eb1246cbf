# This is an invented sample, written by a model.
from labyrinth import Direction, Examples, Maze
import code
import statistics


class Explorer:
    def explore_maze(self, maze):
        result = code.tremaux(maze)
        statistics.report(result)
        return result


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
