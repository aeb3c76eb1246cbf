from labyrinth import Direction

L = Direction.LEFT
G = Direction.AHEAD
R = Direction.RIGHT
Z = Direction.BACK
pos = [1, 1]
uhr = 6


def laufe(m, d):
    global uhr
    m.walk(d)
    if d == L:
        uhr = uhr - 3
    if d == R:
        uhr = uhr + 3
    if d == Z:
        uhr = uhr + 6
    if uhr >= 12:
        uhr = uhr - 12
    if uhr == 0:
        pos[0] -= 1
    if uhr == 3:
        pos[1] += 1
    if uhr == 6:
        pos[0] += 1
    if uhr == 9:
        pos[1] -= 1


class Explorer:
    def explore_maze(self, m):
        global uhr
        uhr = 6
        pos[0] = 1
        pos[1] = 1
        bild = ["#" * m.width()] * m.height()
        ende = False
        while ende == False:
            alt = bild[pos[0]]
            bild[pos[0]] = alt[:pos[1]] + " " + alt[pos[1] + 1:]
            frei = []
            striche = []
            for d in (R, G, L, Z):
                if m.is_wall(d) == False:
                    frei.append(d)
                    striche.append(m.marks(d))
            if len(frei) < 3:
                laufe(m, frei[0])
                continue
            m.mark(Z)
            if max(striche) == 0:
                d = frei[0]
            elif striche[-1] == 0:
                d = Z
            else:
                striche[-1] += 1
                if min(striche) > 1:
                    ende = True
                    continue
                i = striche.index(min(striche))
                d = frei[i]
            m.mark(d)
            laufe(m, d)
        return "\n".join(bild)
