package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private final int[] dx = {0, 1, 0, -1};
    private final int[] dy = {-1, 0, 1, 0};
    private int[][] seen;
    private Maze m;

    public String exploreMaze(Maze z) {
        m = z;
        seen = new int[z.width()][z.height()];
        visit(1, 1, 2);
        return print();
    }

    // returns the direction we look in afterwards
    private int visit(int x, int y, int look) {
        seen[x][y] = 1;
        for (int dir = 0; dir < 4; dir++) {
            int nx = x + dx[dir];
            int ny = y + dy[dir];
            if (m.isWall(relative(look, dir))) {
                continue;
            }
            if (seen[nx][ny] == 1) {
                continue;
            }
            m.walk(relative(look, dir));
            look = visit(nx, ny, dir);
            int home = opposite(dir);
            m.walk(relative(look, home));
            look = home;
        }
        return look;
    }

    private int opposite(int dir) {
        if (dir < 2) {
            return dir + 2;
        } else {
            return dir - 2;
        }
    }

    private int relative(int look, int dir) {
        int diff = (dir - look) % 4;
        if (diff == 0) {
            return Maze.Direction.AHEAD;
        } else if (diff == 1) {
            return Maze.Direction.RIGHT;
        } else if (diff == 2) {
            return Maze.Direction.BACK;
        } else {
            return Maze.Direction.LEFT;
        }
    }

    private String print() {
        String result = "";
        for (int y = 0; y < m.height() - 1; y++) {
            for (int x = 0; x < m.width(); x++) {
                if (seen[x][y] == 1) {
                    result = result + " ";
                } else {
                    result = result + "#";
                }
            }
            result = result + "\n";
        }
        return result;
    }
}
