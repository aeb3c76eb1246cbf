from labyrinth import Direction

L = Direction.LEFT
A = Direction.AHEAD
R = Direction.RIGHT
B = Direction.BACK

class Explorer:
  def explore_maze(self, m):
    grid = []
    for i in range(m.height()):
      grid.append(['#'] * m.width())
    r = 1; c = 1; face = 2
    while True:
      grid[r][c] = ' '
      walls = m.is_wall(L) + m.is_wall(A) + m.is_wall(R) + m.is_wall(B)
      if walls >= 2:
        # just a path
        if not m.is_wall(A):
          d = A
        elif not m.is_wall(L):
          d = L
        else:
          d = R
      else:
        old = m.marks(L) + m.marks(A) + m.marks(R)
        m.mark(B)
        d = B
        if old == 0 or m.marks(B) > 1:
          for e in (L, A, R):
            if not m.is_wall(e) and m.marks(e) < m.marks(d):
              d = e
        if m.marks(d) >= 2:
          return '\n'.join([''.join(line) for line in grid])
        m.mark(d)
      m.walk(d)
      face = (face + d - 1) % 4
      r += [-1, 0, 1, 0][face]
      c += [0, 1, 0, -1][face]
