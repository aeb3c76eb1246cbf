package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

public class Explorer {
    private final Map<List<Integer>, Character> known = new HashMap<>();
    private int facing = 2;

    public String exploreMaze(Maze z) {
        known.put(List.of(1, 1), ' ');
        search(z, 1, 1);
        StringJoiner lines = new StringJoiner("\n");
        for (int y = 0; y < z.height(); y++) {
            StringBuilder line = new StringBuilder();
            for (int x = 0; x < z.width(); x++) line.append(known.getOrDefault(List.of(x, y), '#'));
            lines.add(line);
        }
        return lines.toString();
    }

    private boolean tryWalk(Maze z, int compass) {
        try {
            z.walk(Direction.values()[Math.floorMod(compass - facing + 1, 4)]);
            facing = compass;
            return true;
        } catch (IllegalArgumentException ouch) {
            return false;
        }
    }

    private void search(Maze z, int x, int y) {
        int[][] around = {{x, y - 1}, {x + 1, y}, {x, y + 1}, {x - 1, y}};
        for (int c = 0; c < 4; c++) {
            int nx = around[c][0], ny = around[c][1];
            if (nx == 0 || ny == 0 || nx == z.width() - 1 || ny == z.height() - 1) continue;
            if (known.containsKey(List.of(nx, ny))) continue;
            boolean ok = tryWalk(z, c);
            known.put(List.of(nx, ny), ok ? ' ' : '#');
            if (ok) {
                search(z, nx, ny);
                tryWalk(z, c + 2 & 3);
            }
        }
    }
}
