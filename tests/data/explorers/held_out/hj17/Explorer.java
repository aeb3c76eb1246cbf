package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    public String exploreMaze(Maze z) {
        boolean[] cells = new boolean[z.width() * z.height()];
        int[] agent = {1, 1, 1}; // x, y, direction (0 east, 1 south, 2 west, 3 north)
        cells[z.width() + 1] = true;
        while (true) {
            int dir = 3;
            for (int i = 2; i >= 0; i--) dir = z.isWall(i) ? dir : i;
            if (countExits(z, 0) >= 3) {
                boolean loop = countExits(z, 1) > 0 && z.marks(3) == 0;
                z.mark(3);
                if (loop) {
                    dir = 3;
                } else if (countExits(z, 1) == countExits(z, 0)) {
                    System.out.println("Done!");
                    return draw(cells, z.width());
                } else {
                    for (int i = 0; i < 4; i++) if (!z.isWall(i) && z.marks(i) < z.marks(dir)) dir = i;
                }
                z.mark(dir);
            }
            z.walk(dir);
            agent[2] = (agent[2] + dir + 3) % 4;
            agent[agent[2] % 2] += agent[2] < 2 ? 1 : -1;
            cells[agent[1] * z.width() + agent[0]] = true;
        }
    }

    /** Number of exits with at least this many marks. */
    private static int countExits(Maze z, int atLeast) {
        int c = 0;
        for (int i = 0; i < 4; i++) {
            if (!z.isWall(i) && z.marks(i) >= atLeast) c++;
        }
        return c;
    }

    private static String draw(boolean[] cells, int width) {
        StringBuilder sb = new StringBuilder();
        for (int i = 1; i <= cells.length; i++) {
            sb.append(cells[i - 1] ? " " : "#").append(i % width == 0 ? "\n" : "");
        }
        return sb.toString();
    }
}
