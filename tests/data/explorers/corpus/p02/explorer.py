# Rechte-Hand-Regel
from labyrinth import Maze

class Explorer:
    def exploreMaze(self, z):
        R = Maze.Direction
        bild = [[1] * z.width() for k in range(z.height())]
        zeile, spalte = 1, 1
        dz, ds = 1, 0
        am_start = 0
        noetig = 2 - z.isWall(R.LEFT) - z.isWall(R.AHEAD)
        while am_start < noetig:
            if not z.isWall(R.RIGHT):
                z.walk(R.RIGHT)
                dz, ds = ds, -dz
            elif not z.isWall(R.AHEAD):
                z.walk(R.AHEAD)
            elif not z.isWall(R.LEFT):
                z.walk(R.LEFT)
                dz, ds = -ds, dz
            else:
                z.walk(R.BACK)
                dz, ds = -dz, -ds
            zeile += dz
            spalte += ds
            bild[zeile][spalte] = 0
            if zeile == 1 and spalte == 1:
                am_start += 1
        return "\n".join("".join(" #"[b] for b in reihe) for reihe in bild)
