package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private int x, y, dir;
    private char[][] map;

    public String exploreMaze(Maze z) {
        map = new char[z.height()][z.width()];
        for (int i = 0; i < map.length; i++) {
            java.util.Arrays.fill(map[i], '#');
        }
        x = 1;
        y = 1;
        dir = 2;
        while (true) {
            map[y][x] = ' ';
            int open = 0;
            int marks = 0;
            for (int d = 0; d < 4; d++) {
                if (!z.isWall(d)) {
                    open++;
                }
            }
            if (open < 3) {
                go(z, least(z));
                continue;
            }
            z.mark(Maze.Direction.BACK);
            for (int d = 0; d < 4; d++) {
                marks += z.marks(d);
            }
            int next;
            if (marks > 1 && z.marks(Maze.Direction.BACK) == 0) {
                next = Maze.Direction.BACK;
            } else {
                next = least(z);
            }
            if (z.marks(next) >= 2) {
                break;
            }
            z.mark(next);
            go(z, next);
        }
        StringBuffer b = new StringBuffer();
        for (int i = 0; i < map.length; i++) {
            b.append(map[i]);
            if (i < map.length - 1) b.append('\n');
        }
        return b.toString();
    }

    private int least(Maze z) {
        int best = -1;
        for (int d = 0; d < 4; d++) {
            if (z.isWall(d)) continue;
            if (best < 0 || z.marks(d) < z.marks(best)) best = d;
        }
        return best;
    }

    private void go(Maze z, int d) {
        z.walk(d);
        dir = (dir + d + 3) % 4;
        switch (dir) {
            case 0: y--; break;
            case 1: x++; break;
            case 2: y++; break;
            default: x--;
        }
    }
}
