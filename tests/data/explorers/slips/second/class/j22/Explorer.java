package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

import java.util.ArrayList;
import java.util.List;

public class Explorer {
    static final String KOMPASS = "NOSW";

    public String exploreMaze(Maze z) {
        int breite = z.width();
        boolean[] frei = new boolean[breite * z.height()];
        int index = breite + 1;
        char blick = 'S';
        frei[index] = true;
        while (true) {
            List<Direction> offen = ausgaenge(z);
            Direction wahl = offen.get(0);
            if (offen.size() > 2) {
                wahl = regeln(z, offen);
                if (wahl == null) {
                    break;
                }
                z.mark(wahl);
            }
            blick = drehe(blick, wahl);
            index += versatz(blick, breite);
            z.walk(wahl);
            frei[index] = true;
        }
        return zeichne(frei, breite);
    }

    static List<Direction> ausgaenge(Maze z) {
        Direction[] alle = {Direction.AHEAD, Direction.LEFT, Direction.RIGHT, Direction.BACK};
        List<Direction> liste = new ArrayList<>();
        for (int i = 0; i < alle.length; i++) {
            if (!z.isWall(alle[i])) {
                liste.add(alle[i]);
            }
        }
        return liste;
    }

    static Direction regeln(Maze z, List<Direction> offen) {
        z.mark(Direction.BACK);
        int summe = 0;
        int doppelt = 0;
        for (Direction d : offen) {
            summe += z.marks(d);
            if (z.marks(d) >= 2) {
                doppelt++;
            }
        }
        // Regel 1
        if (summe == 1) {
            return offen.get(0);
        }
        // Regel 2
        if (z.marks(Direction.BACK) == 1) {
            return Direction.BACK;
        }
        // Regel 3
        if (doppelt == 4) {
            return null;
        }
        // Regel 4
        offen.sort((a, b) -> z.marks(a) - z.marks(b));
        return offen.get(0);
    }

    static char drehe(char blick, Direction d) {
        int i = KOMPASS.indexOf(blick);
        if (d == Direction.RIGHT) {
            i = i + 1;
        }
        if (d == Direction.LEFT) {
            i = i - 1;
        }
        if (d == Direction.BACK) {
            i = i + 2;
        }
        return KOMPASS.charAt((i + 4) % 4);
    }

    static int versatz(char blick, int breite) {
        switch (blick) {
            case 'N':
                return -breite;
            case 'S':
                return breite;
            case 'O':
                return 1;
            default:
                return -1;
        }
    }

    static String zeichne(boolean[] frei, int breite) {
        StringBuilder bild = new StringBuilder();
        for (int i = 0; i < frei.length; i++) {
            if (i > 0 && i % breite == 0) {
                bild.append('\n');
            }
            bild.append(frei[i] ? ' ' : '#');
        }
        return bild.toString();
    }
}
