from labyrinth import Direction, Examples, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        karte = [["#"] * maze.width()] * maze.height()
        x = 1
        y = 1
        blick = "sued"
        links = {"nord": "west", "west": "sued", "sued": "ost", "ost": "nord"}
        rechts = {"nord": "ost", "ost": "sued", "sued": "west", "west": "nord"}

        while True:
            karte[y][x] = " "
            wege = []
            for r in [Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK]:
                if maze.is_wall(r) == False:
                    wege.append(r)

            if len(wege) <= 2:
                weiter = wege[0]
            else:
                vorher = [maze.marks(r) for r in wege]
                maze.mark(Direction.BACK)
                jetzt = [maze.marks(r) for r in wege]
                if sum(vorher) == 0:
                    weiter = wege[0]
                elif vorher[-1] == 0:
                    weiter = Direction.BACK
                elif max(jetzt) >= 2:
                    break
                else:
                    weiter = wege[jetzt.index(min(jetzt))]
                maze.mark(weiter)

            maze.walk(weiter)
            if weiter == Direction.LEFT:
                blick = links[blick]
            elif weiter == Direction.RIGHT:
                blick = rechts[blick]
            elif weiter == Direction.BACK:
                blick = links[links[blick]]

            if blick == "nord":
                y = y - 1
            elif blick == "sued":
                y = y + 1
            elif blick == "ost":
                x = x + 1
            elif blick == "west":
                x = x - 1

        text = ""
        for zeile in karte:
            text = "".join(zeile) + "\n"
        return text
