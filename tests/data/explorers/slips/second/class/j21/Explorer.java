package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private boolean[][] besucht;
    private Maze lab;

    public String exploreMaze(Maze z) {
        lab = z;
        besucht = new boolean[z.height()][z.width()];
        suche(1, 1, 2, true);
        String s = "";
        for (boolean[] zeile : besucht) {
            for (boolean frei : zeile) {
                if (frei) {
                    s += " ";
                } else {
                    s += "#";
                }
            }
            s += "\n";
        }
        return s;
    }

    // Tiefensuche, 0 = Norden, 1 = Osten, 2 = Sueden, 3 = Westen
    private void suche(int x, int y, int blick, boolean start) {
        besucht[y][x] = true;
        int zurueck = (blick + 2) % 4;
        for (int ziel = 0; ziel < 4; ziel++) {
            int nx = x;
            int ny = y;
            if (ziel == 0) {
                ny = y - 1;
            } else if (ziel == 1) {
                nx = x + 1;
            } else if (ziel == 2) {
                ny = y + 1;
            } else {
                nx = x - 1;
            }
            Maze.Direction d = relativ(blick, ziel);
            if (!lab.isWall(d) && !besucht[ny][nx]) {
                lab.walk(d);
                suche(nx, ny, ziel, false);
                blick = (ziel + 2) % 4;
            }
        }
        if (!start) {
            lab.walk(relativ(blick, zurueck));
        }
    }

    private Maze.Direction relativ(int blick, int ziel) {
        int diff = (ziel - blick) % 4;
        switch (diff) {
            case 0:
                return Maze.Direction.AHEAD;
            case 1:
                return Maze.Direction.RIGHT;
            case 2:
                return Maze.Direction.BACK;
            default:
                return Maze.Direction.LEFT;
        }
    }
}
