package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private Maze maze;
    private StringBuilder[] rows;

    public String exploreMaze(Maze z) {
        maze = z;
        rows = new StringBuilder[z.height()];
        for (int i = 0; i < rows.length; i++) rows[i] = new StringBuilder("#".repeat(z.width()));
        step(1, 1, 180);
        String frame = "#".repeat(z.width() + 2);
        return frame + "\n#" + String.join("#\n#", rows) + "#\n" + frame;
    }

    /** One call per step; the angle is 0 for north. */
    private void step(int col, int row, int angle) {
        rows[row].setCharAt(col, ' ');
        int exits = 0, chalk = 0, go = -1;
        for (int d : new int[] {3, 0, 1, 2}) {
            if (maze.isWall(d)) continue;
            exits++;
            chalk += maze.marks(d);
            go = d;
        }
        if (exits > 2) {
            maze.mark(3);
            if (chalk != 0 && maze.marks(3) == 1) {
                go = 3;
            } else {
                for (int d = 0; d <= 3; d++) {
                    if (!maze.isWall(d) && maze.marks(d) < maze.marks(go)) go = d;
                }
                if (maze.marks(go) >= 2) return;
            }
            maze.mark(go);
        }
        maze.walk(go);
        angle = (angle + 270 + 90 * go) % 360;
        switch (angle) {
            case 0 -> step(col, row - 1, angle);
            case 90 -> step(col + 1, row, angle);
            case 180 -> step(col, row + 1, angle);
            default -> step(col - 1, row, angle);
        }
    }
}
