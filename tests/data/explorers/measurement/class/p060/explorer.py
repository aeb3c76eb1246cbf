from labyrinth import Direction, Examples, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        zeilen = []
        for i in range(maze.height()):
            zeilen.append("#" * maze.width())
        x = 1
        y = 1
        blick = 3  # 1 oben, 2 rechts, 3 unten, 4 links
        ende = False
        while ende == False:
            zeilen[y] = zeilen[y][:x] + " " + zeilen[y][x + 1:]
            links = not maze.is_wall(Direction.LEFT)
            vorne = not maze.is_wall(Direction.AHEAD)
            rechts = not maze.is_wall(Direction.RIGHT)
            hinten = not maze.is_wall(Direction.BACK)
            anzahl = 0
            if links:
                anzahl += 1
            if vorne:
                anzahl += 1
            if rechts:
                anzahl += 1
            if hinten:
                anzahl += 1

            zug = "zurueck"
            if anzahl < 3:
                if links:
                    zug = "links"
                elif vorne:
                    zug = "vor"
                elif rechts:
                    zug = "rechts"
            else:
                ml = maze.marks(Direction.LEFT)
                mv = maze.marks(Direction.AHEAD)
                mr = maze.marks(Direction.RIGHT)
                mh = maze.marks(Direction.BACK)
                maze.mark(Direction.BACK)
                besucht = ml > 0 or mv > 0 or mr > 0
                if besucht and mh == 0:
                    maze.mark(Direction.BACK)
                elif links and ml == 0:
                    maze.mark(Direction.LEFT)
                    zug = "links"
                elif vorne and mv == 0:
                    maze.mark(Direction.AHEAD)
                    zug = "vor"
                elif rechts and mr == 0:
                    maze.mark(Direction.LEFT)
                    zug = "rechts"
                elif links and ml == 1:
                    maze.mark(Direction.LEFT)
                    zug = "links"
                elif vorne and mv == 1:
                    maze.mark(Direction.AHEAD)
                    zug = "vor"
                elif rechts and mr == 1:
                    maze.mark(Direction.RIGHT)
                    zug = "rechts"
                else:
                    ende = True
                    continue

            # jetzt laufen
            if zug == "links":
                maze.walk(Direction.LEFT)
                blick -= 1
            elif zug == "rechts":
                maze.walk(Direction.RIGHT)
                blick += 1
            elif zug == "vor":
                maze.walk(Direction.AHEAD)
            else:
                maze.walk(Direction.BACK)
                blick += 2
            if blick > 4:
                blick -= 4
            if blick < 1:
                blick += 4
            if blick == 1:
                y -= 1
            if blick == 2:
                x += 1
            if blick == 3:
                y += 1
            if blick == 4:
                x -= 1
        return "\n".join(zeilen)
