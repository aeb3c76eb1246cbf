package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.ArrayList;
import java.util.List;

public class Explorer {

    private String[] rows;
    private int facing = 1;
    private int cx = 1;
    private int cy = 1;
    private final List<String> log = new ArrayList<>();

    private int distanceFromStart() {
        return Math.abs(cx - 1) + Math.abs(cy - 1);
    }

    private void step(Maze maze, int turn) {
        maze.walk(turn);
        facing += turn - 1;
        if (facing > 4) { facing -= 4; }
        if (facing < 1) { facing += 4; }
        if (facing == 1) { cy++; }
        if (facing == 2) { cx--; }
        if (facing == 3) { cy--; }
        if (facing == 4) { cx++; }
    }

    private String describeLog() {
        StringBuilder all = new StringBuilder();
        for (String entry : log) {
            if (!entry.isEmpty()) all.append("* ").append(entry.toUpperCase()).append('\n');
        }
        return all.length() == 0 ? "nothing happened" : all.toString();
    }

    private void carve() {
        rows[cy] = rows[cy].substring(0, cx)
            + " "
            + rows[cy].substring(cx + 1);
    }

    @SuppressWarnings("unused")
    public String exploreMaze(Maze maze) {
        rows = new String[maze.height()];
        for (int r = 0; r < maze.height(); r++) {
            rows[r] = "";
            while (rows[r].length() < maze.width()) { rows[r] += "#"; }
        }
        boolean finished = false;
        while (!finished) {
            int lowest = Integer.MAX_VALUE;
            int pick = 3;
            int total = 0;
            int ways = 0;
            for (int side = 0; side < 3; side++) {
                if (!maze.isWall(side)) {
                    ways++;
                    total += maze.marks(side);
                    if (maze.marks(side) <= lowest) {
                        lowest = maze.marks(side);
                        pick = side;
                    }
                }
            }
            if (ways == 0) {
                step(maze, 3); // dead end
            } else if (ways == 1 || maze.isWall(3)) {
                carve();
                step(maze, pick);
            } else {
                carve();
                maze.mark(3);
                if (total > 0 && maze.marks(3) == 1) {
                    maze.mark(3);
                    step(maze, 3);
                } else if (lowest <= 1) {
                    maze.mark(pick);
                    step(maze, pick);
                } else {
                    finished = true;
                }
            }
        }
        return String.join("\n", rows);
    }

    private boolean isInside(Maze maze, int x, int y) {
        return x > 0 && y > 0 && x < maze.width() - 1 && y < maze.height() - 1;
    }
}
