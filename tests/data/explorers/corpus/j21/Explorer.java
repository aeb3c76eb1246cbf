package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.ArrayDeque;
import java.util.Deque;

public class Explorer {
    private static final int MAX = 25;

    public String exploreMaze(Maze z) {
        Boolean[][] free = new Boolean[MAX][MAX];
        Deque<Integer> history = new ArrayDeque<>();
        int x = 1, y = 1, h = 1;
        final int[] cos = {1, 0, -1, 0, 1};
        search:
        do {
            free[y][x] = Boolean.TRUE;
            for (Direction d : Direction.values()) {
                int g = (h + d.ordinal() + 3) % 4;
                if (!z.isWall(d) && free[y - cos[g + 1]][x + cos[g]] == null) {
                    z.walk(d);
                    history.push(h = g);
                    x += cos[g];
                    y -= cos[g + 1];
                    continue search;
                }
            }
            int g = (history.pop() + 2) % 4;
            z.walk(Direction.values()[(g - h + 5) % 4]);
            h = g;
            x += cos[g];
            y -= cos[g + 1];
        } while (!history.isEmpty() || (free[1][2] == null || free[2][1] == null) && h != 0 && unseen(z, free, h));
        StringBuilder s = new StringBuilder();
        for (Boolean[] row : free) {
            for (Boolean b : row) s.append(b == null ? '#' : ' ');
            s.append('\n');
        }
        return s.toString();
    }

    // back at the start: is the other way out open?
    private boolean unseen(Maze z, Boolean[][] free, int h) {
        return !z.isWall(h == 2 ? Direction.LEFT : Direction.RIGHT);
    }
}
