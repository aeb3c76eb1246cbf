package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    enum Kompass {
        N(0, -1), O(1, 0), S(0, 1), W(-1, 0);
        final int dx, dy;
        Kompass(int dx, int dy) { this.dx = dx; this.dy = dy; }
        Kompass nach(Direction d) { return values()[(ordinal() + d.ordinal() + 3) % 4]; }
    }

    public String exploreMaze(Maze z) {
        char[][] plan = new char[z.height()][z.width()];
        for (int i = 0; i < z.height(); i++) {
            for (int j = 0; j < z.width(); j++) {
                if (i == 0 || j == 0 || i == z.height() - 1 || j == z.width() - 1) plan[i][j] = '#';
            }
        }
        Kompass k = Kompass.S;
        int x = 1, y = 1;
        plan[1][1] = ' ';
        while (true) {
            int wege = 0, kreide = 0;
            Direction wahl = null;
            for (Direction d : Direction.values()) {
                plan[y + k.nach(d).dy][x + k.nach(d).dx] = z.isWall(d) ? '#' : ' ';
                if (z.isWall(d)) continue;
                wege++;
                kreide += z.marks(d);
                if (wahl == null || z.marks(d) < z.marks(wahl)) wahl = d;
            }
            if (wege >= 3) {
                if (kreide > 0 && z.marks(Direction.BACK) == 0) wahl = Direction.BACK;
                z.mark(Direction.BACK);
                if (z.marks(wahl) >= 2) break;
                z.mark(wahl);
            }
            z.walk(wahl);
            k = k.nach(wahl);
            x += k.dx;
            y += k.dy;
        }
        String ergebnis = "";
        for (char[] reihe : plan) ergebnis += new String(reihe) + "\n";
        return ergebnis;
    }
}
