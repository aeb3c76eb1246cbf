package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    StringBuilder[] plan;

    public String exploreMaze(Maze z) {
        plan = new StringBuilder[z.height()];
        for (int i = 0; i < plan.length; i++) {
            plan[i] = new StringBuilder("#".repeat(z.width()));
        }
        laufe(z, new int[] {1, 1}, 'S');
        return String.join("\n", plan);
    }

    void laufe(Maze z, int[] ort, char blick) {
        plan[ort[0]].setCharAt(ort[1], ' ');
        int d;
        if (istPlatz(z)) {
            boolean leer = ohneMarken(z);
            boolean vonNeu = z.marks(3) == 0;
            z.mark(3);
            if (leer) {
                d = ersterWeg(z);
            } else if (vonNeu) {
                d = 3;
            } else {
                d = mitMarken(z, 0);
                if (d < 0) d = mitMarken(z, 1);
                if (d < 0) return;
            }
            z.mark(d);
        } else {
            d = ersterWeg(z);
        }
        z.walk(d);
        blick = "NOSW".charAt(("NOSW".indexOf(blick) + d + 3) % 4);
        if (blick == 'N') ort[0]--;
        if (blick == 'S') ort[0]++;
        if (blick == 'O') ort[1]++;
        if (blick == 'W') ort[1]--;
        laufe(z, ort, blick);
    }

    boolean istPlatz(Maze z) {
        int n = 0;
        for (int i = 0; i < 3; i++) {
            if (!z.isWall(i)) n++;
        }
        return n > 2;
    }

    boolean ohneMarken(Maze z) {
        for (int i = 0; i < 4; i++) {
            if (z.marks(i) > 0) return false;
        }
        return true;
    }

    int ersterWeg(Maze z) {
        if (!z.isWall(2)) return 2;
        if (!z.isWall(1)) return 1;
        if (!z.isWall(0)) return 0;
        return 3;
    }

    int mitMarken(Maze z, int anzahl) {
        for (int i = 0; i < 4; i++) {
            if (!z.isWall(i) && z.marks(i) == anzahl) return i;
        }
        return -1;
    }
}
