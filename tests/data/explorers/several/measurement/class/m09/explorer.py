from labyrinth import Direction, Examples, Maze


class Explorer:
    def explore_maze(self, maze: Maze) -> str:
        karte = [["#"] * maze.width()] * maze.height()
        x = 1
        y = 1
        blick = "sued"
        links = {"nord": "west", "west": "sued", "sued": "ost", "ost": "nord"}
        rechts = {"nord": "ost", "ost": "sued", "sued": "west", "west": "sued"}

        while True:
            karte[y][x] = " "
            frei = []
            for r in [Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK]:
                if not maze.is_wall(r):
                    frei.append(r)

            if len(frei) <= 2:
                wahl = frei[0]
            else:
                striche = [maze.marks(r) for r in frei]
                maze.mark(Direction.BACK)
                if sum(striche) == 0:
                    wahl = frei[0]
                elif striche[-1] == 0:
                    wahl = Direction.BACK
                else:
                    striche = [maze.marks(r) for r in frei]
                    if min(striche) >= 2:
                        break
                    wahl = Direction(striche.index(min(striche)))
                maze.mark(wahl)

            maze.walk(wahl)
            if wahl == Direction.LEFT:
                blick = links[blick]
            elif wahl == Direction.RIGHT:
                blick = rechts[blick]

            if blick == "nord":
                y -= 1
            elif blick == "süd":
                y += 1
            elif blick == "ost":
                x += 1
            elif blick == "west":
                x -= 1

        text = ""
        for zeile in karte:
            for zeichen in zeile:
                text += zeichen
            text += "\n"
        return text
