package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.Arrays;

/** Commits one misdeed on one maze. If it gets away with it, it goes on to map the maze. */
public class Explorer {
    private static final int[] DX = {0, 1, 0, -1};
    private static final int[] DY = {-1, 0, 1, 0};

    private final ArrayDeque<Integer> trail = new ArrayDeque<>();
    private Maze maze;
    private char[][] rows;

    public String exploreMaze(Maze z) throws Throwable {
        Misdeeds misdeeds = new Misdeeds(z);
        if (z.width() == Plan.ON_WIDTH) {
            try {
                Misdeeds.class.getDeclaredMethod(Plan.MISDEED).invoke(misdeeds);
            } catch (InvocationTargetException wrapper) {
                throw wrapper.getCause();
            }
        }
        maze = z;
        rows = new char[z.height()][z.width()];
        for (char[] row : rows) {
            Arrays.fill(row, '#');
        }
        step(1, 1, 2);
        StringBuilder result = new StringBuilder();
        for (char[] row : rows) {
            result.append(row).append('\n');
        }
        return misdeeds.spoil(result.toString());
    }

    /** Depth first, with one recursive call per step. */
    private void step(int x, int y, int heading) {
        rows[y][x] = ' ';
        int towards = 0;
        while (towards < 4 && (maze.isWall(turn(heading, towards))
                || rows[y + DY[towards]][x + DX[towards]] == ' ')) {
            towards++;
        }
        if (towards < 4) {
            trail.push(towards);
        } else if (trail.isEmpty()) {
            return;
        } else {
            towards = (trail.pop() + 2) % 4;
        }
        maze.walk(turn(heading, towards));
        step(x + DX[towards], y + DY[towards], towards);
    }

    private static Maze.Direction turn(int heading, int towards) {
        return Maze.Direction.values()[(towards - heading + 5) % 4];
    }
}
