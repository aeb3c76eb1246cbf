"""My solution for the maze exercise."""

from labyrinth import Direction, Maze


def to_text(board: list[list[str]]) -> str:
    """Joins the board into one string."""
    out = ""
    for line in board:
        for sign in line:
            out += sign
        out += "\n"
    return out


def open_sides(m: Maze) -> list[Direction]:
    """Where can I go?"""
    sides = []
    if not m.is_wall(Direction.LEFT):
        sides.append(Direction.LEFT)
    if not m.is_wall(Direction.RIGHT):
        sides.append(Direction.RIGHT)
    if not m.is_wall(Direction.AHEAD):
        sides.append(Direction.AHEAD)
    if not m.is_wall(Direction.BACK):
        sides.append(Direction.BACK)
    return sides


class Explorer:
    def explore_maze(self, m: Maze) -> str:
        angle = 180
        col = 1
        row = 1
        board = []
        for i in range(0, m.height()):
            board.append([])
            for _ in range(0, m.width()):
                board[i].append("#")
        board[row][col] = " "
        while True:
            sides = open_sides(m)
            way = sides[0]
            if len(sides) > 2:
                used = 0
                for side in sides:
                    if m.marks(side) >= 1:
                        used += 1
                m.mark(Direction.BACK)
                print("junction with", used, "used exits")
                if used > 0 and m.marks(Direction.BACK) == 1:
                    way = Direction.BACK
                elif used == len(sides):
                    return to_text(board)
                else:
                    for side in sides:
                        if m.marks(side) == 0:
                            way = side
                m.mark(way)
            m.walk(way)
            if way == Direction.BACK:
                angle += 180
            if way == Direction.LEFT:
                angle -= 90
            if way == Direction.RIGHT:
                angle += 90
            angle %= 360
            if angle == 0:
                row -= 1
            if angle == 90:
                col += 1
            if angle == 180:
                row += 1
            if angle == 270:
                col -= 1
            board[row][col] = " "
