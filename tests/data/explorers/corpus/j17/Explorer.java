package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    private Maze maze;
    private boolean[][] reached;
    private int facing = 2;

    public String exploreMaze(Maze z) {
        this.maze = z;
        this.reached = new boolean[z.height()][z.width()];
        visit(1, 1);
        StringBuilder text = new StringBuilder();
        for (int r = 1; r < reached.length - 1; r++) {
            for (int c = 1; c < reached[r].length - 1; c++) {
                text.append(reached[r][c] ? ' ' : '#');
            }
            text.append('\n');
        }
        return text.toString();
    }

    private void visit(int r, int c) {
        reached[r][c] = true;
        for (int compass = 0; compass < 4; compass++) {
            int r2 = compass == 0 ? r - 1 : compass == 2 ? r + 1 : r;
            int c2 = compass == 3 ? c - 1 : compass == 1 ? c + 1 : c;
            if (!reached[r2][c2] && !maze.isWall(toRelative(compass))) {
                stepTo(compass);
                visit(r2, c2);
                stepTo(compass ^ 2);
            }
        }
    }

    private Direction toRelative(int compass) {
        switch ((compass + 4 - facing) % 4) {
            case 0: return Direction.AHEAD;
            case 1: return Direction.RIGHT;
            case 2: return Direction.BACK;
            default: return Direction.LEFT;
        }
    }

    private void stepTo(int compass) {
        maze.walk(toRelative(compass));
        facing = compass;
    }
}
