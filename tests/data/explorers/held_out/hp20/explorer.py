from labyrinth import Direction

links, geradeaus, rechts, hinten = Direction


class Explorer:
    def explore_maze(self, maze):
        x, y, h = 1, 1, 2
        gaenge = {(1, 1)}

        def los(d):
            nonlocal x, y, h
            maze.walk(d)
            h = (h + d - 1) % 4
            x, y = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)][h]
            gaenge.add((x, y))

        while True:
            waende = sum(maze.is_wall(d) for d in Direction)
            if waende <= 1:
                # Platz
                maze.mark(hinten)
                d = min((d for d in Direction if not maze.is_wall(d)), key=maze.marks)
                if maze.marks(hinten) == 1 and maze.marks(links) + maze.marks(geradeaus) + maze.marks(rechts):
                    d = hinten
                if maze.marks(d) > 1:
                    break
                maze.mark(d)
                los(d)
            elif not maze.is_wall(geradeaus):
                los(geradeaus)
            elif not maze.is_wall(links):
                los(links)
            elif waende == 3:
                # Sackgasse
                los(hinten)

        return "\n".join(
            "".join(" " if (i, j) in gaenge else "#" for i in range(maze.width()))
            for j in range(maze.height())
        )
