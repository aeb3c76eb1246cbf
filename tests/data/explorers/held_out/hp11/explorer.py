from labyrinth import Direction

ZURUECK = Direction.BACK


class Explorer:
    def explore_maze(self, maze):
        breite, hoehe = maze.width(), maze.height()
        karte = {}
        pos = (1, 1)
        vektor = (0, 1)
        for runde in range(20 * breite * hoehe):
            karte[pos] = True
            moeglich = []
            striche = 0
            for r in Direction:
                if maze.is_wall(r) == False:
                    moeglich.append(r)
                    striche = striche + maze.marks(r)
            wahl = moeglich[0]
            if len(moeglich) >= 3:
                maze.mark(ZURUECK)
                if min([maze.marks(r) for r in moeglich]) >= 2:
                    break
                if striche > 0:
                    wahl = ZURUECK
                else:
                    for r in moeglich:
                        if maze.marks(r) < maze.marks(wahl):
                            wahl = r
                maze.mark(wahl)
            maze.walk(wahl)
            for i in range((wahl + 3) % 4):
                vektor = (-vektor[1], vektor[0])
            pos = (pos[0] + vektor[0], pos[1] + vektor[1])
        s = ""
        for y in range(hoehe):
            for x in range(breite):
                s = s + (" " if (x, y) in karte else "#")
            s = s + "\n"
        return s[:-1]
