import labyrinth

LINKS, VOR, RECHTS, ZURUECK = list(labyrinth.Direction)


class Explorer:
    def explore_maze(self, irrgarten):
        besucht = set()
        x = 1
        y = 1
        himmel = 2  # 0 N, 1 O, 2 S, 3 W
        ende = False
        while ende == False:
            besucht.add((x, y))
            anzahl = 0
            striche = 0
            ziel = ZURUECK
            for r in [RECHTS, LINKS, VOR]:
                if not irrgarten.is_wall(r):
                    anzahl += 1
                    striche += irrgarten.marks(r)
                    if ziel == ZURUECK or irrgarten.marks(r) <= irrgarten.marks(ziel):
                        ziel = r
            if anzahl >= 2 and not irrgarten.is_wall(ZURUECK):
                irrgarten.mark(ZURUECK)
                if striche > 0 and irrgarten.marks(ZURUECK) == 1:
                    ziel = ZURUECK
                elif irrgarten.marks(ziel) >= 2:
                    ende = True
                irrgarten.mark(ziel)
            if not ende:
                irrgarten.walk(ziel)
                himmel = (himmel + int(ziel) - 1) % 4
                if himmel == 0:
                    y = y - 1
                elif himmel == 1:
                    x = x + 1
                elif himmel == 2:
                    y = y + 1
                elif himmel == 3:
                    y = y - 1
        karte = ""
        for b in range(irrgarten.height()):
            for a in range(irrgarten.width()):
                if (a, b) in besucht:
                    karte += " "
                else:
                    karte += "#"
            karte += "\n"
        return karte
