package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    // Windrose: Sued, West, Nord, Ost
    private static int rose;
    private static char[] puffer;
    private static int laenge;

    public static String exploreMaze(Maze z) {
        rose = 0;
        laenge = z.width() + 1;
        puffer = new char[laenge * z.height() - 1];
        for (int p = 0; p < puffer.length; p++) {
            puffer[p] = (p + 1) % laenge == 0 ? '\n' : '#';
        }
        tiefensuche(z, laenge + 1);
        return String.valueOf(puffer);
    }

    private static void tiefensuche(Maze z, int p) {
        puffer[p] = ' ';
        int[] ziele = {p + laenge, p - 1, p - laenge, p + 1};
        int w = 0;
        do {
            if (puffer[ziele[w]] != ' ' && schritt(z, w)) {
                tiefensuche(z, ziele[w]);
                schritt(z, w + 2);
            }
        } while (++w < 4);
    }

    private static boolean schritt(Maze z, int w) {
        try {
            z.walk((9 + w - rose) % 4);
            rose = w % 4;
            return true;
        } catch (IllegalArgumentException wand) {
            return false;
        }
    }
}
