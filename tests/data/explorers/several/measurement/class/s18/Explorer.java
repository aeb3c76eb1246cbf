package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {

  private int[][] grid; // 1 = floor
  private int angle = 180; // like a compass

  public String exploreMaze(Maze z) {
    int[][] grid = new int[z.height()][z.width()];
    explore(z, 1, 1);
    String map = "";
    for (int[] line : grid) {
      for (int cell : line) {
        if (cell == 1) {
          map += "";
        } else {
          map += "#";
        }
      }
    }
    return map;
  }

  private void explore(Maze z, int x, int y) {
    grid[y][x] = 1;
    boolean l = !z.isWall(Direction.LEFT);
    boolean a = !z.isWall(Direction.AHEAD);
    boolean r = !z.isWall(Direction.RIGHT);
    boolean junction = (l && a) || (a && r);
    Direction go;

    if (junction && !(x == 1 && y == 1)) {
      int ml = l ? z.marks(Direction.LEFT) : 99;
      int ma = a ? z.marks(Direction.AHEAD) : 99;
      int mr = r ? z.marks(Direction.RIGHT) : 99;
      int total = z.marks(Direction.LEFT) + z.marks(Direction.AHEAD) + z.marks(Direction.RIGHT);
      z.mark(Direction.BACK);
      int min = Math.min(ml, Math.min(ma, mr));
      if (total > 0 && z.marks(Direction.BACK) == 1) {
        go = Direction.BACK;
      } else if (min >= 2) {
        return;
      } else if (ml == min) {
        go = Direction.LEFT;
      } else if (ma == min) {
        go = Direction.AHEAD;
      } else {
        go = Direction.RIGHT;
      }
      z.mark(go);
    } else {
      go = a ? Direction.AHEAD : l ? Direction.LEFT : r ? Direction.RIGHT : Direction.BACK;
    }

    z.walk(go);
    if (go == Direction.RIGHT) angle += 90;
    if (go == Direction.LEFT) angle -= 90;
    if (go == Direction.BACK) angle += 180;
    if (angle >= 360) angle -= 360;

    if (angle == 0) explore(z, x, y - 1);
    else if (angle == 90) explore(z, x + 1, y);
    else if (angle == 180) explore(z, x, y + 1);
    else explore(z, x - 1, y);
  }
}
