package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.Arrays;

public class Explorer {
    private static final int[] DX = {0, 1, 0, -1};
    private static final int[] DY = {-1, 0, 1, 0};
    private static final Direction[] DIRS = {Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT};

    public String exploreMaze(Maze z) {
        int breite = z.width();
        int hoehe = z.height();
        char[] feld = new char[breite * hoehe];
        Arrays.fill(feld, '#');
        int x = 1, y = 1, o = 2;

        while (true) {
            // Umgebung eintragen
            int ausgaenge = 0;
            int striche = 0;
            for (int i = 0; i < 4; i++) {
                if (z.isWall(DIRS[i])) continue;
                int a = (o + i) % 4;
                feld[(y + DY[a]) * breite + x + DX[a]] = ' ';
                ausgaenge++;
                striche += z.marks(DIRS[i]);
            }

            // Richtung aussuchen
            int w = 2;
            if (ausgaenge < 3) {
                for (int i = 0; i < 4; i++) {
                    if (i != 2 && !z.isWall(DIRS[i])) w = i;
                }
            } else {
                boolean umdrehen = striche > 0 && z.marks(Direction.BACK) == 0;
                z.mark(Direction.BACK);
                if (!umdrehen) {
                    int kleinste = Integer.MAX_VALUE;
                    for (int i = 0; i < 4; i++) {
                        if (!z.isWall(DIRS[i]) && z.marks(DIRS[i]) < kleinste) {
                            kleinste = z.marks(DIRS[i]);
                            w = i;
                        }
                    }
                    if (kleinste > 1) {
                        break;
                    }
                    z.mark(DIRS[w]);
                }
            }

            z.walk(DIRS[w]);
            o = (o + w) % 4;
            x += DX[o];
            y += DY[o];
        }

        StringBuilder aus = new StringBuilder();
        for (int i = 0; i <= feld.length; i++) {
            if (i % breite == 0) aus.append("\n");
            aus.append(feld[i]);
        }
        return aus.toString();
    }
}
