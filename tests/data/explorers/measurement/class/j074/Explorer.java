package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {

    public String exploreMaze(Maze z) {
        boolean[][] gang = new boolean[z.width()][z.height()];
        erkunde(z, gang, 1, 1, 'S');
        StringBuilder bild = new StringBuilder();
        for (int y = 0; y < z.height(); y++) {
            for (int x = 0; x < z.width(); x++) {
                bild.append(gang[x][y] ? " " : "#");
            }
            bild.append("\n");
        }
        return bild.toString();
    }

    // ein Aufruf ist ein Schritt
    private void erkunde(Maze z, boolean[][] gang, int x, int y, char himmel) {
        gang[x][y] = true;
        Direction d;
        if (zaehleOffene(z) > 2) {
            z.mark(Direction.BACK);
            if (zaehleStriche(z) == 1) {
                d = wenigste(z);
            } else if (z.marks(Direction.BACK) == 1) {
                d = Direction.BACK;
            } else {
                d = wenigste(z);
                if (z.marks(d) >= 2) {
                    return;
                }
            }
            z.mark(d);
        } else {
            d = Direction.BACK;
            for (Direction k : Direction.values()) {
                if (k != Direction.BACK && !z.isWall(k)) {
                    d = k;
                }
            }
        }
        z.walk(d);
        char neu = drehe(himmel, d);
        int nx = x;
        int ny = y;
        switch (neu) {
            case 'N' -> ny--;
            case 'O' -> nx++;
            case 'S' -> ny++;
            case 'W' -> nx--;
        }
        erkunde(z, gang, nx, ny, neu);
    }

    private char drehe(char himmel, Direction d) {
        char neu = himmel;
        if (d == Direction.LEFT) {
            switch (himmel) {
                case 'N' -> neu = 'W';
                case 'O' -> neu = 'N';
                case 'S' -> neu = 'O';
                case 'W' -> neu = 'S';
            }
        } else if (d == Direction.RIGHT) {
            switch (himmel) {
                case 'N' -> neu = 'O';
                case 'O' -> neu = 'S';
                case 'S' -> neu = 'W';
                case 'W' -> neu = 'N';
            }
        } else if (d == Direction.BACK) {
            switch (himmel) {
                case 'N' -> neu = 'S';
                case 'S' -> neu = 'N';
                case 'W' -> neu = 'O';
            }
        }
        return neu;
    }

    private int zaehleOffene(Maze z) {
        int n = 0;
        for (Direction k : Direction.values()) {
            if (!z.isWall(k)) {
                n++;
            }
        }
        return n;
    }

    private int zaehleStriche(Maze z) {
        int n = 0;
        for (Direction k : Direction.values()) {
            n += z.marks(k);
        }
        return n;
    }

    private Direction wenigste(Maze z) {
        Direction beste = null;
        for (Direction k : Direction.values()) {
            if (z.isWall(k)) {
                continue;
            }
            if (beste == null || z.marks(k) < z.marks(beste)) {
                beste = k;
            }
        }
        return beste;
    }
}
