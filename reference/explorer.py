"""The model answer: Trémaux's method, exactly as the task sheet gives it."""

from collections.abc import Callable, Sequence

from reference.direction import START, START_HEADING, Direction
from reference.maze import Maze

TieBreak = Callable[[Sequence[Direction]], Direction]


class Explorer:
    """Maps a maze. Where the sheet leaves a choice of exits, `tie_break` makes it."""

    def __init__(self, tie_break: TieBreak = min) -> None:
        self._tie_break = tie_break

    def explore_maze(self, maze: Maze) -> str:
        # Start with walls everywhere: a cell that is never seen stays one.
        rows = [["#"] * maze.width() for _ in range(maze.height())]
        cell, heading = START, START_HEADING
        while True:
            x, y = cell
            rows[y][x] = " "
            exits = [direction for direction in Direction if not maze.is_wall(direction)]
            if len(exits) >= 3:
                direction = self._leave_junction(maze, exits)
            else:
                direction = self._follow_path(exits)
            if direction is None:
                return "\n".join("".join(row) for row in rows)
            maze.walk(direction)
            heading = heading.turned(direction)
            cell = heading.step(cell)

    def _follow_path(self, exits: list[Direction]) -> Direction:
        """Go on, or turn round at a dead end. Only the start can offer two ways on."""
        onward = [direction for direction in exits if direction != Direction.BACK]
        return self._tie_break(onward) if onward else Direction.BACK

    def _leave_junction(self, maze: Maze, exits: list[Direction]) -> Direction | None:
        """Apply the first of the four rules that fits. None means that the maze is mapped."""
        junction_was_marked = any(maze.marks(direction) > 0 for direction in exits)
        entrance_was_marked = maze.marks(Direction.BACK) > 0
        maze.mark(Direction.BACK)
        fewest = min(maze.marks(direction) for direction in exits)

        if not junction_was_marked:  # Rule 1: a new junction.
            choice = self._tie_break([d for d in exits if d != Direction.BACK])
        elif not entrance_was_marked:  # Rule 2: a known junction, reached by a new path.
            choice = Direction.BACK
        elif fewest >= 2:  # Rule 3: every exit is used up.
            return None
        else:  # Rule 4: an exit with the fewest marks.
            choice = self._tie_break([d for d in exits if maze.marks(d) == fewest])

        maze.mark(choice)
        return choice
