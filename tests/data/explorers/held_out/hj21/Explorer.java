package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private Maze z;
    private char[][] k;
    private int blick = 0;

    public String exploreMaze(Maze z) {
        this.z = z;
        k = new char[z.height()][z.width()];
        erkunde(1, 1);
        StringBuilder s = new StringBuilder();
        for (char[] r : k) s.append(new String(r).replace('\0', '#')).append("\r\n");
        return s.toString();
    }

    private int rel(int himmel) {
        return himmel - blick + 5;
    }

    private void schritt(int himmel) {
        z.mark(rel(himmel) % 4);
        z.walk(rel(himmel) % 4);
        blick = himmel;
        z.mark(Maze.Direction.BACK);
    }

    private void erkunde(int x, int y) {
        if (k[y][x] == ' ') return;
        k[y][x] = ' ';
        for (int h = 3; h >= 0; h--) {
            if (z.isWall(rel(h) % 4) || z.marks(rel(h) % 4) > 0) continue;
            schritt(h);
            erkunde(x + (h == 3 ? 1 : h == 1 ? -1 : 0), y + (h == 0 ? 1 : h == 2 ? -1 : 0));
            schritt((h + 2) % 4);
        }
    }
}
