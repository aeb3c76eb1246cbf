from labyrinth import Maze


class CompassMaze:
    """I could not think in relative directions."""

    def __init__(self, maze):
        self.maze = maze
        self.facing = "S"

    def __call__(self, action, letter):
        name = ["AHEAD", "RIGHT", "BACK", "LEFT"]["NESW".index(letter) - "NESW".index(self.facing)]
        result = getattr(self.maze, action)(getattr(Maze.Direction, name))
        if action == "walk":
            self.facing = letter
        return result


class Explorer:
    def exploreMaze(self, z):
        ask = CompassMaze(z)
        lines = ["", "# "]
        x = y = 1
        while True:
            came = dict(zip("NESW", "SWNE"))[ask.facing]
            exits = [c for c in "WNES" if not ask("isWall", c)]
            go = ([c for c in exits if c != came] + [came])[0]
            if len(exits) >= 3:
                total = sum(ask("marks", c) for c in exits)
                ask("mark", came)
                go = came if total and ask("marks", came) == 1 else min(exits, key=lambda c: ask("marks", c))
                if ask("marks", go) >= 2:
                    break
                ask("mark", go)
            ask("walk", go)
            x += go.count("E") - go.count("W")
            y += go.count("S") - go.count("N")
            if y == len(lines):
                lines.append("")
            lines[y] = lines[y][:x].ljust(x, "#") + " " + lines[y][x + 1:]
        lines += [""] * (z.height() - len(lines))
        return "\n".join(line.ljust(z.width(), "#") for line in lines)
