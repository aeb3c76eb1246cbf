# This is an invented sample, written by a model.
import sys
from pathlib import Path
ROOT = Path(__file__).resolve().parent.parent
for sub in ("lib", "helpers"):
    sys.path.insert(0, str(ROOT / sub))
from labyrinth import *
from walking import *



class Explorer:
    def explore_maze(self, maze):
        return tremaux(maze)


if __name__ == "__main__":
    print(Explorer().explore_maze(Examples.example01()))
