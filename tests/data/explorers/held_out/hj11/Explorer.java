package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    public String exploreMaze(Maze z) {
        Robot robot = new Robot(z);
        do {
            robot.followPath();
        } while (robot.handleJunction());
        return robot.toString();
    }
}

class Robot {
    private final Maze m;
    private final boolean[][] seen;
    private int row = 1, col = 1, turns = 0;

    Robot(Maze m) {
        this.m = m;
        seen = new boolean[m.height()][m.width()];
        seen[1][1] = true;
    }

    void go(Direction d) {
        m.walk(d);
        turns += d.ordinal() - 1;
        row += new int[] {1, 0, -1, 0}[turns & 3];
        col += new int[] {0, -1, 0, 1}[turns & 3];
        seen[row][col] = true;
    }

    void followPath() {
        while (java.util.Arrays.stream(Direction.values()).filter(m::isWall).count() >= 2) {
            if (!m.isWall(Direction.AHEAD)) go(Direction.AHEAD);
            else if (!m.isWall(Direction.LEFT)) go(Direction.LEFT);
            else go(Direction.RIGHT);
        }
    }

    boolean handleJunction() {
        int others = m.marks(Direction.LEFT) + m.marks(Direction.AHEAD) + m.marks(Direction.RIGHT);
        m.mark(Direction.BACK);
        Direction best = Direction.BACK;
        if (others == 0 || m.marks(Direction.BACK) > 1) {
            for (Direction d : Direction.values()) {
                if (!m.isWall(d) && m.marks(d) < m.marks(best)) best = d;
            }
        }
        if (m.marks(best) > 1) return false;
        m.mark(best);
        go(best);
        return true;
    }

    @Override
    public String toString() {
        StringBuilder b = new StringBuilder();
        for (boolean[] line : seen) {
            for (boolean s : line) b.append(s ? ' ' : '#');
            b.append('\n');
        }
        return b.toString();
    }
}
