package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    Maze m;
    boolean[][] gang;
    int zeile = 1;
    int spalte = 1;
    char himmel = 's';

    public String exploreMaze(Maze z) {
        m = z;
        gang = new boolean[z.height()][z.width()];
        gang[1][1] = true;
        boolean weiter = true;
        while (weiter) {
            int l = m.isWall(0) ? 99 : m.marks(0);
            int v = m.isWall(1) ? 99 : m.marks(1);
            int r = m.isWall(2) ? 99 : m.marks(2);
            int h = m.isWall(3) ? 99 : m.marks(3);
            int erste = l < 99 ? 0 : v < 99 ? 1 : r < 99 ? 2 : 3;
            if (l + v + r + h >= 198) {
                gehe(erste);
            } else {
                m.mark(3);
                int min = Math.min(Math.min(l, v), Math.min(r, h + 1));
                if ((l + v + r + h) % 99 == 0) {
                    m.mark(erste);
                    gehe(erste);
                } else if (h == 0) {
                    m.mark(3);
                    gehe(3);
                } else if (min > 1) {
                    weiter = false;
                } else {
                    m.mark(min);
                    gehe(min);
                }
            }
        }
        String s = "";
        for (boolean[] reihe : gang) {
            for (boolean b : reihe) {
                if (b) s = s + " ";
                else s = s + "#";
            }
            s = s + "\n";
        }
        return s;
    }

    void gehe(int richtung) {
        m.walk(richtung);
        String folge = "wnoswno";
        himmel = folge.charAt(folge.indexOf(himmel, 1) + richtung - 1);
        if (himmel == 'n') zeile--;
        if (himmel == 's') zeile++;
        if (himmel == 'w') spalte--;
        if (himmel == 'o') spalte++;
        gang[zeile][spalte] = true;
    }
}
