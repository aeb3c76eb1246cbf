package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {

    public String exploreMaze(Maze z) {
        int w = z.width();
        int h = z.height();
        boolean[][] free = new boolean[w][h];
        // 0 = north, 1 = east, 2 = south, 3 = west
        int[] dx = {0, 1, 0, -1};
        int[] dy = {-1, 0, 1, 0};
        Direction[] dirs = {Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK};
        int facing = 2;
        int px = 1;
        int py = 1;

        while (true) {
            free[px][py] = true;
            int walls = 0;
            for (int i = 0; i < 4; i++) {
                if (z.isWall(dirs[i])) {
                    walls++;
                }
            }
            Direction next = Direction.BACK;
            if (walls > 1) {
                for (int i = 0; i < 3; i++) {
                    if (!z.isWall(dirs[i])) {
                        next = dirs[i];
                    }
                }
            } else {
                int sum = 0;
                for (int i = 0; i < 4; i++) {
                    sum += z.marks(dirs[i]);
                }
                int behind = z.marks(Direction.BACK);
                z.mark(Direction.BACK);
                if (sum == 0) {
                    // new junction
                    if (!z.isWall(Direction.AHEAD)) {
                        next = Direction.AHEAD;
                    } else {
                        next = Direction.RIGHT;
                    }
                } else if (behind == 0) {
                    next = Direction.BACK;
                } else {
                    int min = 1000;
                    for (int i = 0; i < 4; i++) {
                        if (z.isWall(dirs[i])) {
                            continue;
                        }
                        if (z.marks(dirs[i]) < min) {
                            min = z.marks(dirs[i]);
                            next = dirs[i];
                        }
                    }
                    if (min >= 2) {
                        break;
                    }
                }
                z.mark(next);
            }
            z.walk(next);
            if (next == Direction.LEFT) {
                facing = (facing - 1) % 4;
            }
            if (next == Direction.RIGHT) {
                facing = (facing + 1) % 4;
            }
            if (next == Direction.BACK) {
                facing = (facing + 2) % 4;
            }
            px += dx[facing];
            py += dy[facing];
        }

        StringBuilder sb = new StringBuilder();
        for (int row = 0; row < h; row++) {
            for (int col = 0; col < w; col++) {
                if (free[col][row]) {
                    sb.append(' ');
                } else {
                    sb.append('#');
                }
            }
            sb.append('\n');
        }
        return sb.toString();
    }
}
