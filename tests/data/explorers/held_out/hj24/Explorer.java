package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    static int[][][] tally;
    static int x, y, h;

    public String exploreMaze(Maze z) {
        tally = new int[z.width()][z.height()][5]; // index 4: been here
        x = y = 1;
        h = 2;
        int state = 0;
        int out = 0;
        while (state != 9) {
            int[] t = tally[x][y];
            int back = (h + 2) % 4;
            switch (state) {
                case 0: // look around
                    int n = 0;
                    out = -1;
                    for (int d = 0; d < 4; d++) {
                        int a = (h + d + 3) % 4;
                        if (z.isWall(d)) continue;
                        n++;
                        if (out < 0 || t[a] < t[out]) out = a;
                    }
                    state = n > 2 ? 1 : 2;
                    break;
                case 1: // junction
                    if (t[4] == 1 && t[back] == 0) out = back;
                    t[back]++;
                    state = t[out]++ >= 2 ? 9 : 2;
                    break;
                default: // walk
                    t[4] = 1;
                    z.walk((out - h + 5) % 4);
                    h = out;
                    if (h % 2 == 0) y += h - 1; else x += 2 - h;
                    state = 0;
            }
        }
        java.io.StringWriter w = new java.io.StringWriter();
        for (int r = 0; r < z.height(); r++) {
            for (int c = 0; c < z.width(); c++) w.write(tally[c][r][4] == 1 ? 32 : 35);
            w.write(10);
        }
        return w.toString();
    }
}
