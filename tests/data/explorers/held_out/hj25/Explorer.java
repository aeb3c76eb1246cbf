package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.ArrayDeque;
import java.util.Deque;

public class Explorer {
    public String exploreMaze(Maze z) {
        final int b = z.width(), h = z.height();
        final int[] um = {-b, 1, b, -1};
        Boolean[] wand = new Boolean[b * h];
        boolean[] betreten = new boolean[b * h];
        Deque<Integer> zurueck = new ArrayDeque<>();
        int p = b + 1, k = 2;
        wand[p] = false;
        while (true) {
            betreten[p] = true;
            for (Direction d : Direction.values()) wand[p + um[(k + d.ordinal() + 3) % 4]] = z.isWall(d);
            int ziel = -1;
            for (int a = 0; a < 4; a++) {
                if (!wand[p + um[a]] && !betreten[p + um[a]]) ziel = a;
            }
            if (ziel >= 0) {
                zurueck.push(ziel ^ 2);
            } else {
                // lohnt sich der Rückweg überhaupt noch?
                boolean lohnt = false;
                for (int q = 0; q < wand.length && !lohnt; q++) {
                    if (!Boolean.FALSE.equals(wand[q]) || betreten[q]) continue;
                    for (int u : um) lohnt |= wand[q + u] == null;
                }
                if (!lohnt) break;
                ziel = zurueck.pop();
            }
            z.walk(Direction.values()[(ziel - k + 5) % 4]);
            k = ziel;
            p += um[k];
        }
        StringBuilder s = new StringBuilder();
        for (Boolean w : wand) s.append(w == null || w ? '#' : ' ');
        return s.toString().replaceAll("(.{" + b + "})", "$1\n");
    }
}
