package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import static de.uniwue.gdp.labyrinth.model.Maze.Direction.*;

public class Explorer {
    public String exploreMaze(Maze z) {
        int hoehe = z.height();
        int breite = z.height();
        int[][] feld = new int[breite][hoehe];
        int x = 1, y = 1, dx = 0, dy = 1;
        feld[1][1] = 1;
        for (;;) {
            boolean l = !z.isWall(LEFT), v = !z.isWall(AHEAD), r = !z.isWall(RIGHT), h = !z.isWall(BACK);
            int anzahl = (l ? 1 : 0) + (v ? 1 : 0) + (r ? 1 : 0) + (h ? 1 : 0);
            Maze.Direction ziel = v ? AHEAD : r ? RIGHT : l ? LEFT : BACK;
            if (anzahl >= 3) {
                z.mark(BACK);
                int ml = l ? z.marks(LEFT) : 1000;
                int mv = v ? z.marks(AHEAD) : 1000;
                int mr = r ? z.marks(RIGHT) : 1000;
                int mh = z.marks(BACK);
                int min = Math.min(Math.min(ml, mv), Math.min(mr, mh));
                if (mh == 1 && z.marks(LEFT) + z.marks(AHEAD) + z.marks(RIGHT) > 0) ziel = BACK;
                else if (min > 1) break;
                else if (mv == min) ziel = AHEAD;
                else if (mr == min) ziel = RIGHT;
                else if (ml == min) ziel = LEFT;
                else ziel = BACK;
                z.mark(ziel);
            }
            z.walk(ziel);
            int alt = dx;
            if (ziel == LEFT) { dx = dy; dy = -alt; }
            if (ziel == RIGHT) { dx = -dy; dy = alt; }
            if (ziel == BACK) { dx = -dx; dy = -dy; }
            x += dx;
            y += dy;
            feld[x][y] = 1;
        }
        StringBuffer aus = new StringBuffer();
        for (int j = 0; j < hoehe; j++) {
            for (int i = 0; i < breite; i++) aus.append(feld[i][j] == 1 ? " " : "#");
            aus.append(System.lineSeparator());
        }
        return aus.toString();
    }
}
