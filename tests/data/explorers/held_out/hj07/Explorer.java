package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private static final String WALL = "#";
    private static final String PATH = ".";
    private static final int[][] OFFSET = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    private String[][] grid;
    private int heading = 2;

    public String exploreMaze(Maze z) {
        grid = new String[z.height()][z.width()];
        for (String[] row : grid) java.util.Arrays.fill(row, WALL);
        visit(z, 1, 1);
        String[] lines = new String[grid.length];
        for (int i = 0; i < lines.length; i++) lines[i] = String.join("", grid[i]);
        return String.join("\n", lines);
    }

    // depth first, my map is the chalk
    private void visit(Maze z, int r, int c) {
        grid[r][c] = PATH;
        for (int abs = 0; abs < 4; abs++) {
            int nr = r + OFFSET[abs][0];
            int nc = c + OFFSET[abs][1];
            if (!z.isWall(relative(abs)) && grid[nr][nc].equals(WALL)) {
                move(z, abs);
                visit(z, nr, nc);
                move(z, (abs + 2) % 4);
            }
        }
    }

    private void move(Maze z, int abs) {
        z.walk(relative(abs));
        heading = abs;
    }

    private Maze.Direction relative(int abs) {
        return Maze.Direction.values()[(abs - heading + 5) % 4];
    }
}
