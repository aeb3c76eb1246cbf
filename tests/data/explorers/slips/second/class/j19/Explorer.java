package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.ArrayList;

public class Explorer {
    public String exploreMaze(Maze z) {
        ArrayList<Character> log = new ArrayList<>();
        Maze.Direction[] alle = {Maze.Direction.RIGHT, Maze.Direction.AHEAD, Maze.Direction.LEFT, Maze.Direction.BACK};
        for (;;) {
            ArrayList<Maze.Direction> frei = new ArrayList<>();
            boolean bekannt = false;
            for (Maze.Direction d : alle) {
                if (z.isWall(d)) continue;
                frei.add(d);
                if (z.marks(d) > 0) bekannt = true;
            }
            Maze.Direction wahl = frei.get(0);
            if (frei.size() > 2) {
                boolean neuerWeg = z.marks(Maze.Direction.BACK) == 0;
                z.mark(Maze.Direction.BACK);
                if (bekannt && neuerWeg) {
                    wahl = Maze.Direction.BACK;
                } else {
                    for (Maze.Direction d : frei) {
                        if (z.marks(d) < z.marks(wahl)) wahl = d;
                    }
                }
                if (z.marks(wahl) > 1) {
                    return zeichne(log, z.height(), z.width());
                }
                z.mark(wahl);
            }
            z.walk(wahl);
            log.add(wahl.name().charAt(0));
        }
    }

    // Läuft den gespeicherten Weg noch einmal ab
    private String zeichne(ArrayList<Character> log, int b, int h) {
        boolean[][] gang = new boolean[b][h];
        int x = 1, y = 1, dx = 0, dy = 1;
        gang[x][y] = true;
        for (char c : log) {
            int alt = dx;
            if (c == 'L') {
                dx = dy;
                dy = -alt;
            } else if (c == 'R') {
                dx = -dy;
                dy = alt;
            } else if (c == 'B') {
                dx = -dx;
                dy = -dy;
            }
            x += dx;
            y += dy;
            gang[x][y] = true;
        }
        String s = "";
        for (int j = 0; j < h; j++) {
            for (int i = 0; i < b; i++) {
                s += gang[i][j] ? " " : "#";
            }
            s += "\n";
        }
        return s;
    }
}
