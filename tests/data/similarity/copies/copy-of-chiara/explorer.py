from labyrinth import Maze


class Explorer:
  def am_platz(self, z, wege):
    vorher = {r: z.marks(r) for r in [*wege, Maze.Direction.BACK]}
    z.mark(Maze.Direction.BACK)
    # Regel 1
    if not any(vorher.values()): return wege[0]
    # Regel 2
    if vorher[Maze.Direction.BACK] == 0: return Maze.Direction.BACK
    # Regel 3
    if all(z.marks(r) >= 2 for r in vorher): raise Fertig
    return min(vorher, key=z.marks)

  def zeichne(self, boden, breite, hoehe):
    zeilen = []
    for j in range(hoehe):
      zeilen.append(''.join(
        ' ' if (i, j) in boden else '#'
        for i in range(breite)
      ))
    return '\n'.join(zeilen)

  def explore_maze(self, z):
    ich = Figur()
    boden = {(ich.a, ich.b)}
    try:
      while True:
        r = self.wohin(z)
        ich.gehe(r)
        z.walk(r)
        boden.add((ich.a, ich.b))
    except Fertig:
      return self.zeichne(boden, z.width(), z.height())

  def wohin(self, z):
    wege = [r for r in VORWAERTS if not z.is_wall(r)]
    if len(wege) == 0: return Maze.Direction.BACK
    if len(wege) == 1 or z.is_wall(Maze.Direction.BACK): return wege[0]
    r = self.am_platz(z, wege)
    z.mark(r)
    return r


class Figur:
  def __init__(self):
    self.a, self.b, self.da, self.db = 1, 1, 0, 1

  def gehe(self, r):
    if r == Maze.Direction.BACK:
      self.da, self.db = -self.da, -self.db
    if r == Maze.Direction.LEFT:
      self.da, self.db = self.db, -self.da
    if r == Maze.Direction.RIGHT:
      self.da, self.db = -self.db, self.da
    self.a += self.da
    self.b += self.db


class Fertig(Exception): pass


VORWAERTS = [Maze.Direction.AHEAD, Maze.Direction.RIGHT, Maze.Direction.LEFT]
