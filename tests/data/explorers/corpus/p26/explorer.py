from labyrinth import Maze
import sys

sys.setrecursionlimit(100000)
D = Maze.Direction


class Explorer:
    def exploreMaze(self, z):
        self.z = z
        self.ausgabe = [['#'] * z.width() for _ in range(z.height())]
        self.weiter(1, 1, 'unten')
        return '\n'.join([''.join(z) for z in self.ausgabe]) + '\n'

    def weiter(self, x, y, blick):
        self.ausgabe[y][x] = ' '
        d = self.regel()
        if d == None:
            return
        self.z.walk(d)
        kreis = ['oben', 'rechts', 'unten', 'links'] * 3
        blick = kreis[kreis.index(blick) + 3 + d]
        if blick == 'oben':
            self.weiter(x, y - 1, blick)
        elif blick == 'unten':
            self.weiter(x, y + 1, blick)
        elif blick == 'links':
            self.weiter(x - 1, y, blick)
        else:
            self.weiter(x + 1, y, blick)

    def regel(self):
        z = self.z
        aus = [d for d in (D.RIGHT, D.LEFT, D.AHEAD, D.BACK) if not z.isWall(d)]
        if len(aus) < 3:
            return aus[0]
        z.mark(D.BACK)
        gesamt = z.marks(D.LEFT) + z.marks(D.RIGHT) + z.marks(D.AHEAD) + z.marks(D.BACK)
        if gesamt == 1:
            d = aus[1]
        elif z.marks(D.BACK) == 1:
            d = D.BACK
        elif not [a for a in aus if z.marks(a) < 2]:
            return None
        else:
            d = min(aus, key=z.marks)
        z.mark(d)
        return d
