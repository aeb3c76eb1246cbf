WALL = "#"
