from labyrinth import Direction


class Explorer:
    """Jedes Feld bekommt beim ersten Betreten drei Striche in Richtung Heimweg."""

    def explore_maze(self, maze):
        b = maze.width()
        nr, blick = b + 1, 2
        bits = 1 << nr
        sprung = [-b, 1, b, -1]
        while True:
            neu = [
                d
                for d in Direction
                if not maze.is_wall(d) and not bits >> (nr + sprung[(blick + d - 1) % 4]) & 1
            ]
            heim = [d for d in Direction if maze.marks(d) == 3]
            if not neu and not heim:
                break
            d = (neu or heim)[-1]
            maze.walk(d)
            blick = (blick + d - 1) % 4
            nr += sprung[blick]
            if neu:
                bits |= 1 << nr
                for _ in range(3):
                    maze.mark(Direction.BACK)
        text = bin(bits)[2:].zfill(b * maze.height())[::-1]
        text = text.translate(str.maketrans("01", "# "))
        return "\n".join(text[i:i + b] for i in range(0, len(text), b))
