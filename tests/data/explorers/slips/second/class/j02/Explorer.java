package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    int x = 1;
    int y = 1;
    String richtung = "sued";
    char[][] karte;

    public String exploreMaze(Maze z) {
        karte = new char[z.height()][z.width()];
        for (int i = 0; i < z.height(); i++) {
            for (int j = 0; j < z.width(); j++) {
                karte[i][j] = '#';
            }
        }
        karte[1][1] = ' ';
        while (true) {
            int offen = 0;
            int summe = 0;
            for (int i = 0; i < 4; i++) {
                if (!z.isWall(i)) {
                    offen++;
                    summe += z.marks(i);
                }
            }
            if (offen < 3) {
                if (!z.isWall(1)) gehe(z, 1);
                else if (!z.isWall(0)) gehe(z, 0);
                else if (!z.isWall(2)) gehe(z, 2);
                else gehe(z, 3);
                continue;
            }
            // Platz
            z.mark(3);
            int wahl = 3;
            if (summe == 0 || z.marks(3) > 1) {
                for (int i = 0; i < 3; i++) {
                    if (!z.isWall(i) && z.marks(i) < z.marks(wahl)) wahl = i;
                }
                if (z.marks(wahl) >= 1) break;
            }
            z.mark(wahl);
            gehe(z, wahl);
        }
        String s = "";
        for (int i = 0; i < karte.length; i++) {
            s += new String(karte[i]);
        }
        return s;
    }

    void gehe(Maze z, int d) {
        z.walk(d);
        if (richtung.equals("sued")) {
            if (d == 0) richtung = "ost";
            if (d == 2) richtung = "west";
            if (d == 3) richtung = "nord";
        } else if (richtung.equals("nord")) {
            if (d == 0) richtung = "west";
            if (d == 2) richtung = "ost";
            if (d == 3) richtung = "sued";
        } else if (richtung.equals("ost")) {
            if (d == 0) richtung = "nord";
            if (d == 2) richtung = "sued";
        } else if (richtung.equals("west")) {
            if (d == 0) richtung = "sued";
            if (d == 2) richtung = "nord";
            if (d == 3) richtung = "ost";
        }
        if (richtung.equals("sued")) y++;
        if (richtung.equals("nord")) y--;
        if (richtung.equals("ost")) x++;
        if (richtung.equals("west")) x--;
        karte[y][x] = ' ';
    }
}
