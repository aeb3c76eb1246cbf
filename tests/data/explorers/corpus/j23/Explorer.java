package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    int[][] offsets = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int current = 1;
    java.util.TreeSet<Integer> known = new java.util.TreeSet<>();

    public String exploreMaze(Maze z) {
        known.add(1001);
        explore(z, 1, 1, -1);
        java.io.StringWriter w = new java.io.StringWriter();
        for (int y = 0; y < z.height(); y++) {
            for (int x = 0; x < z.width(); x++) {
                w.write(known.contains(y * 1000 + x) ? " " : "#");
            }
            w.write("\n");
        }
        return w.toString();
    }

    Direction side(int target) {
        return Direction.values()[(target + 5 - current) % 4];
    }

    void explore(Maze z, int x, int y, int from) {
        for (int t = 0; t < offsets.length; t++) {
            if (t == from || z.isWall(side(t))) {
                continue;
            }
            z.walk(side(t));
            current = t;
            int nx = x + offsets[t][0];
            int ny = y + offsets[t][1];
            int home = (t + 2) % 4;
            if (known.add(ny * 1000 + nx)) {
                explore(z, nx, ny, home);
            }
            z.walk(side(home));
            current = home;
        }
    }
}
