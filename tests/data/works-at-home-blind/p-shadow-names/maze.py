import code
WALL = "#"
