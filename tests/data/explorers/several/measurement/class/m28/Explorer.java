package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.Arrays;

public class Explorer {
    public String exploreMaze(Maze z) {
        int w = z.width();
        int h = z.height();
        char[] map = new char[w * h];
        int px = 1, py = 1;
        int dx = 0, dy = -1;

        Direction go = choose(z);
        while (go != null) {
            z.walk(go);
            int tmp = dx;
            switch (go) {
                case LEFT -> {
                    dx = dy;
                    dy = -tmp;
                }
                case RIGHT -> {
                    dx = -dy;
                    dy = tmp;
                }
                case BACK -> {
                    dx = -dx;
                }
                default -> { }
            }
            px += dx;
            py += dy;
            map[py * h + px] = ' ';
            go = choose(z);
        }

        StringBuilder out = new StringBuilder();
        for (int i = 0; i < map.length; i++) {
            if (i > 0 && i % w == 0) out.append('\n');
            out.append(map[i]);
        }
        return out.toString();
    }

    // returns null when we are done
    private static Direction choose(Maze z) {
        int walls = 0;
        int total = 0;
        for (Direction d : Direction.values()) {
            if (z.isWall(d)) walls++;
            else total += z.marks(d);
        }
        if (walls >= 2) {
            if (!z.isWall(Direction.RIGHT)) return Direction.RIGHT;
            if (!z.isWall(Direction.AHEAD)) return Direction.AHEAD;
            if (!z.isWall(Direction.LEFT)) return Direction.LEFT;
            return Direction.BACK;
        }

        z.mark(Direction.BACK);
        if (total != 0 && z.marks(Direction.BACK) == 1) {
            z.mark(Direction.BACK);
            return Direction.BACK;
        }
        for (int n = 0; n <= 2; n++) {
            for (Direction d : Direction.values()) {
                if (!z.isWall(d) && z.marks(d) == n) {
                    z.mark(Direction.AHEAD);
                    return d;
                }
            }
        }
        return null;
    }
}
