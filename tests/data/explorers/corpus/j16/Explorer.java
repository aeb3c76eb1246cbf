package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    final int L = Maze.Direction.LEFT, A = Maze.Direction.AHEAD, R = Maze.Direction.RIGHT, B = Maze.Direction.BACK;
    int[][] neueRichtung = {{3, 0, 1, 2}, {0, 1, 2, 3}, {1, 2, 3, 0}, {2, 3, 0, 1}};
    int richtung = 2, x = 1, y = 1;
    byte[][] k;

    public String exploreMaze(Maze z) {
        k = new byte[z.height()][z.width()];
        k[1][1] = 1;
        while (true) {
            int n = 0;
            if (!z.isWall(L)) n++;
            if (!z.isWall(A)) n++;
            if (!z.isWall(R)) n++;
            if (!z.isWall(B)) n++;
            if (n <= 2) {
                lauf(z, !z.isWall(A) ? A : !z.isWall(R) ? R : !z.isWall(L) ? L : B);
                continue;
            }
            boolean schonDa = z.marks(L) > 0 || z.marks(A) > 0 || z.marks(R) > 0;
            z.mark(B);
            int d;
            if (schonDa && z.marks(B) == 1) d = B;
            else if (!z.isWall(A) && z.marks(A) < 2) d = A;
            else if (!z.isWall(R) && z.marks(R) < 2) d = R;
            else if (!z.isWall(L) && z.marks(L) < 2) d = L;
            else break;
            z.mark(d);
            lauf(z, d);
        }
        String s = "";
        for (byte[] zeile : k) {
            for (byte f : zeile) s += "# ".charAt(f);
            s += "\n";
        }
        return s;
    }

    void lauf(Maze z, int d) {
        z.walk(d);
        richtung = neueRichtung[richtung][d];
        if (richtung == 0) { y--; } else if (richtung == 1) { x++; } else if (richtung == 2) { y++; } else { x--; }
        k[y][x] = 1;
    }
}
