package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private static final int[][] NACHBAR = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

    public String exploreMaze(Maze z) {
        Karte karte = new Karte(z.width(), z.height());
        int[] ort = {1, 1};
        int blick = 2;
        int weiter;
        do {
            int frei = 0;
            for (int r = Maze.Direction.LEFT; r <= Maze.Direction.BACK; r++) {
                int[] n = NACHBAR[(blick + r + 3) % 4];
                karte.setze(ort[0] + n[0], ort[1] + n[1], z.isWall(r));
                frei += z.isWall(r) ? 0 : 1;
            }
            weiter = frei >= 3 ? platz(z) : suche(z, 0);
            if (weiter >= 0) {
                z.walk(weiter);
                blick = (blick + weiter + 3) % 4;
                ort[0] += NACHBAR[blick][0];
                ort[1] += NACHBAR[blick][1];
            }
        } while (weiter >= 0);
        return karte.toString();
    }

    private int platz(Maze z) {
        boolean bekannt = z.marks(0) + z.marks(1) + z.marks(2) + z.marks(3) > 0;
        z.mark(Maze.Direction.BACK);
        int r;
        if (bekannt && z.marks(Maze.Direction.BACK) == 1) {
            r = Maze.Direction.BACK;
        } else if (suche(z, 0) >= 0) {
            r = suche(z, 0);
        } else {
            r = suche(z, 1);
        }
        if (r >= 0) {
            z.mark(r);
        }
        return r;
    }

    private int suche(Maze z, int markierungen) {
        for (int r = 0; r < 4; r++) {
            if (!z.isWall(r) && z.marks(r) == markierungen) {
                return r;
            }
        }
        return -1;
    }
}
