from labyrinth import Direction, Examples, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        """Erkundet den Irrgarten und liefert seine Karte: # ist Wand, ein Leerzeichen ist frei."""
        # Eine erste Frage an den Irrgarten: maze.is_wall(Direction.LEFT)
        raise NotImplementedError("schreibe hier deinen Code")


if __name__ == "__main__":
    # Zum Ausprobieren. Es testet nichts: Das macht check.py.
    print(Explorer().explore_maze(Examples.example01()))
