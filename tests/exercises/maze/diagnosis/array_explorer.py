"""An Explorer that draws into an array as it goes, with a switch for each way to get that wrong.

The fixtures keep a set of cells, so their faults never overrun an array or overwrite a cell.
"""

from dataclasses import dataclass

LEFT, AHEAD, RIGHT, BACK = range(4)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))

# Named as the Java guest reports it.
OutOfBounds = type("java.lang.ArrayIndexOutOfBoundsException", (Exception,), {})


def turn(heading, direction):
    return (heading + direction - 1) % 4


@dataclass
class ArrayExplorer:
    indexing: str = "java"
    """`java` throws on a negative index, `python` wraps round, `flat` has one long array."""
    shares_one_row: bool = False
    looks: tuple = ()
    """The directions whose neighbours it draws."""
    searches: bool = False
    """Depth first with its own memory, and not by marks."""
    steps: tuple = STEPS
    turn: object = turn
    keeps_heading: bool = True
    start: tuple = (1, 1, 2)
    size: object = lambda width, height: (width, height)
    filler: str = "#"
    floor: str = " "
    text: object = lambda rows: "\n".join(map("".join, rows))

    def explore_maze(self, maze):
        self.maze = maze
        width, height = self.size(maze.width(), maze.height())
        self.rows = [[self.filler] * width for _ in range(height)]
        if self.shares_one_row:
            self.rows = self.rows[:1] * height
        self.x, self.y, self.heading = self.start
        self.draw()
        if self.searches:
            self.search({(self.x, self.y)})
        else:
            while (direction := self.choose()) is not None:
                self.walk(direction)
        return self.text(self.rows)

    def neighbour(self, direction):
        heading = self.turn(self.heading, direction)
        dx, dy = self.steps[heading] if 0 <= heading < 4 else (0, 0)
        return self.x + dx, self.y + dy

    def walk(self, direction):
        self.maze.walk(direction)
        self.x, self.y = self.neighbour(direction)
        if self.keeps_heading:
            self.heading = self.turn(self.heading, direction)
        self.draw()

    def draw(self):
        self.put(self.x, self.y, self.floor)
        for direction in self.looks:
            self.put(
                *self.neighbour(direction), "#" if self.maze.is_wall(direction) else self.floor
            )

    def put(self, x, y, symbol):
        if self.indexing == "flat":
            width, cells = len(self.rows[0]), sum(map(len, self.rows))
            if not 0 <= y * width + x < cells:
                raise OutOfBounds(f"Index {y * width + x} out of bounds for length {cells}")
            y, x = divmod(y * width + x, width)
        if self.indexing == "python" or (0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])):
            self.rows[y][x] = symbol
        else:
            index, array = (x, self.rows[y]) if 0 <= y < len(self.rows) else (y, self.rows)
            raise OutOfBounds(f"Index {index} out of bounds for length {len(array)}")

    def choose(self):
        maze = self.maze
        exits = [direction for direction in range(4) if not maze.is_wall(direction)]
        if len(exits) < 3:
            return exits[0]
        turns_round = not maze.marks(BACK) and any(map(maze.marks, exits))
        maze.mark(BACK)
        choice = BACK if turns_round else min(exits, key=maze.marks)
        if maze.marks(choice) >= 2:
            return None
        maze.mark(choice)
        return choice

    def search(self, known):
        for heading in range(4):
            direction = (heading - self.heading + 1) % 4
            if not self.maze.is_wall(direction) and self.neighbour(direction) not in known:
                known.add(self.neighbour(direction))
                self.walk(direction)
                self.search(known)
                self.walk((heading - self.heading + 3) % 4)
