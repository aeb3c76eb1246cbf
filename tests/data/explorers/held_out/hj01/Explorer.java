package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private int x = 1, y = 1;
    private int blick = 2; // 0 Nord, 1 Ost, 2 Süd, 3 West
    private boolean[][] frei;

    public String exploreMaze(Maze z) {
        frei = new boolean[z.height()][z.width()];
        while (true) {
            frei[y][x] = true;
            int gaenge = 0;
            int vorne = Maze.Direction.BACK;
            for (int r = 2; r >= 0; r--) {
                if (!z.isWall(r)) {
                    gaenge++;
                    vorne = r;
                }
            }
            if (gaenge < 2 || (x == 1 && y == 1)) {
                gehe(z, vorne);
                continue;
            }
            z.mark(Maze.Direction.BACK);
            int beste = vorne;
            for (int r = 0; r < 4; r++) {
                if (!z.isWall(r) && z.marks(r) < z.marks(beste)) beste = r;
            }
            if (z.marks(beste) > 1) break;
            z.mark(beste);
            gehe(z, beste);
        }
        String s = "";
        for (boolean[] zeile : frei) {
            for (boolean f : zeile) s += f ? " " : "#";
            s += "\n";
        }
        return s;
    }

    private void gehe(Maze z, int r) {
        z.walk(r);
        blick = (blick + r + 3) % 4;
        if (blick == 0) y--;
        if (blick == 1) x++;
        if (blick == 2) y++;
        if (blick == 3) x--;
    }
}
