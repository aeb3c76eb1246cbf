package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.Arrays;

public class Explorer {
    static int pos;
    static int schritt;
    static int breite;
    static char[] feld;

    public static String exploreMaze(Maze z) {
        breite = z.width();
        feld = new char[breite * z.height()];
        Arrays.fill(feld, '#');
        pos = breite + 1;
        schritt = breite;
        int r = entscheide(z);
        while (r != -1) {
            feld[pos] = ' ';
            z.walk(r);
            schritt = drehe(r);
            pos = pos + schritt;
            r = entscheide(z);
        }
        String aus = "";
        for (int i = 0; i < feld.length; i++) {
            if (i > 0 && i % breite == 0) {
                aus += "\n";
            }
            aus += feld[i];
        }
        return aus;
    }

    static int drehe(int r) {
        if (r == Maze.Direction.AHEAD) return schritt;
        if (r == Maze.Direction.BACK) return -schritt;
        int links;
        if (schritt == breite) links = 1;
        else if (schritt == 1) links = -breite;
        else if (schritt == -breite) links = -1;
        else links = breite;
        if (r == Maze.Direction.LEFT) return links;
        return -links;
    }

    static int entscheide(Maze z) {
        int waende = 0;
        for (int i = 0; i <= 3; i++) {
            if (z.isWall(i)) waende++;
        }
        if (waende > 1) {
            for (int i = 0; i < 3; i++) {
                if (!z.isWall(i)) return i;
            }
            return Maze.Direction.BACK;
        }
        int vorher = z.marks(0) + z.marks(1) + z.marks(2) + z.marks(3);
        z.mark(Maze.Direction.BACK);
        if (vorher > 0 && z.marks(Maze.Direction.BACK) == 1) {
            z.mark(Maze.Direction.BACK);
            return Maze.Direction.BACK;
        }
        int min = 100;
        int beste = 0;
        for (int i = 0; i < 4; i++) {
            if (!z.isWall(i) && z.marks(i) < min) {
                min = z.marks(i);
                beste = i;
            }
        }
        if (min > 1) return -1;
        z.mark(min);
        return min;
    }
}
