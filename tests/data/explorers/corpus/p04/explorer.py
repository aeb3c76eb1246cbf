from labyrinth import Direction as Dir

TABLE = {
    "N": {Dir.LEFT: "W", Dir.AHEAD: "N", Dir.RIGHT: "E", Dir.BACK: "S"},
    "E": {Dir.LEFT: "N", Dir.AHEAD: "E", Dir.RIGHT: "S", Dir.BACK: "W"},
    "S": {Dir.LEFT: "E", Dir.AHEAD: "S", Dir.RIGHT: "W", Dir.BACK: "N"},
    "W": {Dir.LEFT: "S", Dir.AHEAD: "W", Dir.RIGHT: "N", Dir.BACK: "E"},
}


class Explorer:
    def explore_maze(self, maze):
        self.m = maze
        self.x = self.y = 1
        self.look = "S"
        self.board = [list(maze.width() * "#") for n in range(maze.height())]
        self.board[1][1] = " "
        while self.corridor() and self.crossing():
            pass
        return "".join("".join(line) + "\n" for line in self.board)

    def corridor(self):
        while True:
            ways = [d for d in (Dir.AHEAD, Dir.LEFT, Dir.RIGHT) if not self.m.is_wall(d)]
            if len(ways) > 1 and not self.m.is_wall(Dir.BACK):
                return True
            self.move(ways[0])

    def crossing(self):
        ways = [d for d in Dir if not self.m.is_wall(d)]
        visited = sum(map(self.m.marks, ways)) != 0
        self.m.mark(Dir.BACK)
        if visited and self.m.marks(Dir.BACK) < 2:
            way = Dir.BACK
        else:
            way = min(ways, key=self.m.marks)
        if self.m.marks(way) > 1:
            return False
        self.m.mark(way)
        self.move(way)
        return True

    def move(self, d):
        self.m.walk(d)
        self.look = TABLE[self.look][d]
        self.x += (self.look == "E") - (self.look == "W")
        self.y += (self.look == "S") - (self.look == "N")
        self.board[self.y][self.x] = " "
