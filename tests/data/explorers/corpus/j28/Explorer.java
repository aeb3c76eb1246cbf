package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

/** Keeps its own chalk marks, and does not use those of the maze. */
public class Explorer {
    private static final Direction[] CLOCKWISE = {Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT};

    public String exploreMaze(Maze z) {
        int[][][] chalk = new int[z.height()][z.width()][];
        int r = 1;
        int c = 1;
        int f = 2;
        while (true) {
            boolean first = chalk[r][c] == null;
            if (first) {
                chalk[r][c] = new int[4];
                for (int k = 0; k < 4; k++) {
                    chalk[r][c][(f + k) % 4] = z.isWall(CLOCKWISE[k]) ? 2 : 0;
                }
            }
            int[] here = chalk[r][c];
            int behind = (f + 2) % 4;
            here[behind]++;
            int out = behind;
            if (first || here[behind] > 1) {
                for (int k = 0; k < 4; k++) {
                    if (here[k] < here[out]) {
                        out = k;
                    }
                }
            }
            if (here[out] >= 2) {
                break;
            }
            here[out]++;
            z.walk(CLOCKWISE[(out - f + 4) % 4]);
            f = out;
            r += (f - 1) * ((f + 1) % 2);
            c += (2 - f) * (f % 2);
        }
        StringBuilder answer = new StringBuilder();
        for (int[][] row : chalk) {
            if (answer.length() > 0) {
                answer.append('\n');
            }
            for (int[] cell : row) {
                answer.append(cell != null ? ' ' : '#');
            }
        }
        return answer.toString();
    }
}
