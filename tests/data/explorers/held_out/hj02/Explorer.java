package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.Arrays;

public class Explorer {
    static final int[] DX = {0, -1, 0, 1};
    static final int[] DY = {1, 0, -1, 0};

    public String exploreMaze(Maze z) {
        int w = z.width();
        char[] map = new char[w * z.height()];
        Arrays.fill(map, '#');
        int px = 1, py = 1, facing = 0;
        boolean done = false;
        while (!done) {
            map[py * w + px] = ' ';
            int walls = 0, total = 0;
            for (int i = 0; i < 4; i++) {
                if (z.isWall(i)) walls++;
                total += z.marks(i);
            }
            int next = firstOpen(z);
            if (walls <= 1) {
                int behind = z.marks(3);
                z.mark(3);
                if (total > 0 && behind == 0) {
                    next = 3;
                } else if (total > 0) {
                    done = finished(z);
                    next = leastMarked(z);
                }
                if (!done) z.mark(next);
            }
            if (!done) {
                z.walk(next);
                facing = Math.floorMod(facing + next - 1, 4);
                px += DX[facing];
                py += DY[facing];
            }
        }
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < map.length; i += w) sb.append(map, i, w).append('\n');
        return sb.toString();
    }

    int firstOpen(Maze z) {
        int i = 0;
        while (z.isWall(i)) i++;
        return i;
    }

    boolean finished(Maze z) {
        for (int i = 0; i < 4; i++) if (!z.isWall(i) && z.marks(i) < 2) return false;
        return true;
    }

    int leastMarked(Maze z) {
        int min = 99;
        int dir = 0;
        for (int i = 0; i < 4; i++) {
            if (!z.isWall(i) && z.marks(i) < min) {
                min = z.marks(i);
                dir = i;
            }
        }
        return min;
    }
}
