package org.student.maze;

import de.uniwue.gdp.labyrinth.examples.*;
import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.*;

public class Walker {
    static final int[] DX = {0, 1, 0, -1}, DY = {-1, 0, 1, 0};

    public static String tremaux(Maze z) {
        var dirs = List.of(Maze.Direction.LEFT, Maze.Direction.AHEAD, Maze.Direction.RIGHT, Maze.Direction.BACK);
        char[][] grid = new char[z.height()][z.width()];
        for (char[] row : grid) Arrays.fill(row, 'W');
        int x = 1, y = 1, heading = 2, steps = 0;
        grid[y][x] = ' ';
        while (true) {
            List<Integer> exits = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                if (z.isWall(dirs.get(i))) continue;
                exits.add(i);
                grid[y + DY[(heading + i + 3) % 4]][x + DX[(heading + i + 3) % 4]] = ' ';
            }
            int d = exits.get(0); // BACK comes last, so only at a dead end
            if (exits.size() >= 3) {
                boolean fresh = exits.stream().allMatch(e -> z.marks(dirs.get(e)) == 0);
                boolean newWay = z.marks(Maze.Direction.BACK) == 0;
                z.mark(Maze.Direction.BACK);
                if (!fresh && newWay) {
                    d = 3;
                } else if (!fresh) {
                    d = Collections.min(exits, Comparator.comparingInt(e -> z.marks(dirs.get(e))));
                    if (z.marks(dirs.get(d)) >= 2) break;
                }
                z.mark(dirs.get(d));
            }
            z.walk(dirs.get(d));
            heading = (heading + d + 3) % 4;
            x += DX[heading];
            y += DY[heading];
            steps++;
        }
        StringJoiner map = new StringJoiner("\n");
        for (char[] row : grid) map.add(new String(row));
        return map.toString();
    }
}
