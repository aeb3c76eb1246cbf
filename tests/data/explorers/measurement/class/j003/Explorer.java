package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    private Maze m;
    private boolean[][] seen;
    private int look = 2;

    public String exploreMaze(Maze z) {
        m = z;
        seen = new boolean[z.height()][z.width()];
        visit(1, 1);
        StringBuilder out = new StringBuilder();
        for (boolean[] row : seen) {
            for (boolean cell : row) {
                out.append(cell ? ' ' : '#');
            }
            out.append("\n");
        }
        return out.toString();
    }

    // backtracking like in the lecture, no chalk needed
    private void visit(int r, int c) {
        seen[r][c] = true;
        for (int k = 0; k < 3; k++) {
            int nr = r;
            int nc = c;
            if (k == 0) {
                nr = r - 1;
            } else if (k == 1) {
                nc = c + 1;
            } else if (k == 2) {
                nr = r + 1;
            } else {
                nc = c - 1;
            }
            if (!m.isWall(relative(k)) && !seen[nr][nc]) {
                m.walk(relative(k));
                look = k;
                visit(nr, nc);
                int opposite = (k + 2) % 4;
                m.walk(relative(opposite));
                look = opposite;
            }
        }
    }

    private Direction relative(int k) {
        int diff = (k - look + 4) % 4;
        if (diff == 0) {
            return Direction.AHEAD;
        }
        if (diff == 1) {
            return Direction.RIGHT;
        }
        if (diff == 2) {
            return Direction.BACK;
        }
        return Direction.LEFT;
    }
}
