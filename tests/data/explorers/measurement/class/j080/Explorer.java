package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

import java.util.Arrays;

public class Explorer {
    private static final Direction[] ORDER = {Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK};

    private int x = 1;
    private int y = 1;
    // unit vector of the view
    private int vx = 0;
    private int vy = 1;

    public String exploreMaze(Maze z) {
        char[][] grid = new char[z.height()][z.width()];
        for (char[] line : grid) {
            Arrays.fill(line, '#');
        }
        Direction d = decide(z);
        while (d != null) {
            grid[y][x] = ' ';
            z.walk(d);
            rotate(d);
            x += vx;
            y += vy;
            d = decide(z);
        }
        String[] lines = new String[grid.length];
        for (int i = 0; i < grid.length; i++) {
            lines[i] = new String(grid[i]);
        }
        return String.join("\n", lines);
    }

    private void rotate(Direction d) {
        int old = vx;
        if (d == Direction.LEFT) {
            vx = vy;
            vy = -old;
        } else if (d == Direction.RIGHT) {
            vx = -vy;
            vy = vx;
        } else if (d == Direction.BACK) {
            vx = -vx;
            vy = -vy;
        }
    }

    // null means that we are done
    private Direction decide(Maze z) {
        int degree = 0;
        int total = 0;
        Direction first = null;
        for (Direction d : ORDER) {
            if (!z.isWall(d)) {
                degree++;
                total += z.marks(d);
                if (first == null) {
                    first = d;
                }
            }
        }
        if (degree <= 2) {
            return first;
        }
        boolean loop = total > 0 && z.marks(Direction.BACK) == 0;
        z.mark(Direction.BACK);
        Direction out = Direction.BACK;
        if (!loop) {
            int least = Integer.MAX_VALUE;
            for (Direction d : ORDER) {
                if (!z.isWall(d) && z.marks(d) < least) {
                    least = z.marks(d);
                    out = d;
                }
            }
            if (z.marks(out) > 1) {
                return null;
            }
        }
        z.mark(out);
        return out;
    }
}
