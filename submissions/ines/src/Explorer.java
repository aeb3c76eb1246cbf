package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

public class Explorer {
  private final Set<List<Integer>> seen = new HashSet<>();
  private int x = 1, y = 1, vx = 0, vy = 1;

  public String exploreMaze(Maze z) {
    seen.add(List.of(x, y));
    while (true) {
      List<Direction> open = new ArrayList<>();
      for (Direction d : Direction.values()) if (!z.isWall(d)) open.add(d);
      if (open.size() <= 2) {
        move(z, open.get(0));
        continue;
      }
      boolean marked = false;
      for (Direction d : open) marked |= z.marks(d) != 0;
      z.mark(Direction.BACK);

      Direction out = null;
      if (marked && z.marks(Direction.BACK) == 1) {
        out = Direction.BACK;
      } else {
        // any exit that is not full yet
        for (Direction d : open) {
          if (z.marks(d) < 2) { out = d; break; }
        }
      }
      if (out == null) break;
      z.mark(out);
      move(z, out);
    }

    StringJoiner rows = new StringJoiner("\n");
    for (int r = 0; r < z.height(); r++) {
      StringBuilder row = new StringBuilder();
      for (int c = 0; c < z.width(); c++) row.append(seen.contains(List.of(c, r)) ? ' ' : '#');
      rows.add(row);
    }
    return rows.toString();
  }

  private void move(Maze z, Direction d) {
    z.walk(d);
    int old = vx;
    if (d == Direction.LEFT) { vx = vy; vy = -old; }
    if (d == Direction.RIGHT) { vx = -vy; vy = old; }
    if (d == Direction.BACK) { vx = -vx; vy = -vy; }
    x += vx;
    y += vy;
    seen.add(List.of(x, y));
  }
}
