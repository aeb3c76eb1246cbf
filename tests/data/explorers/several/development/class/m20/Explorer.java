package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    private int x = 1;
    private int y = 1;
    // 0 = Norden, 1 = Osten, 2 = Sueden, 3 = Westen
    private int blick = 0;
    private char[][] karte;

    public String exploreMaze(Maze z) {
        karte = new char[z.height()][z.width()];
        for (int i = 0; i < z.height(); i++) {
            for (int j = 0; j < z.width(); j++) {
                karte[i][j] = '#';
            }
        }
        karte[1][1] = ' ';
        boolean fertig = false;
        while (!fertig) {
            if (anzahlWege(z) >= 3) {
                fertig = kreuzung(z);
            } else if (!z.isWall(Direction.AHEAD)) {
                gehe(z, Direction.AHEAD);
            } else if (!z.isWall(Direction.LEFT)) {
                gehe(z, Direction.LEFT);
            } else if (!z.isWall(Direction.RIGHT)) {
                gehe(z, Direction.RIGHT);
            } else {
                gehe(z, Direction.BACK);
            }
        }
        String ausgabe = "";
        for (int i = 0; i < karte.length; i++) {
            for (int j = 0; j < karte[i].length; j++) {
                ausgabe += karte[i][j];
            }
            ausgabe += "/n";
        }
        return ausgabe;
    }

    private int anzahlWege(Maze z) {
        int n = 0;
        if (!z.isWall(Direction.LEFT)) n++;
        if (!z.isWall(Direction.AHEAD)) n++;
        if (!z.isWall(Direction.RIGHT)) n++;
        return n;
    }

    private boolean kreuzung(Maze z) {
        int summe = 0;
        for (Direction d : Direction.values()) {
            summe += z.marks(d);
        }
        int hinten = z.marks(Direction.BACK);
        z.mark(Direction.BACK);
        if (summe > 0 && hinten == 0) {
            z.mark(Direction.BACK);
            gehe(z, Direction.BACK);
            return false;
        }
        Direction beste = null;
        int min = 100;
        for (Direction d : Direction.values()) {
            if (z.marks(d) < min) {
                min = z.marks(d);
                beste = d;
            }
        }
        if (min >= 2) {
            return true;
        }
        z.mark(beste);
        gehe(z, beste);
        return false;
    }

    private void gehe(Maze z, Direction d) {
        z.walk(d);
        if (d == Direction.LEFT) {
            blick = (blick - 1) % 4;
        } else if (d == Direction.RIGHT) {
            blick = (blick + 1) % 4;
        } else if (d == Direction.BACK) {
            blick = (blick + 2) % 4;
        }
        switch (blick) {
            case 0:
                y--;
                break;
            case 1:
                x++;
                break;
            case 2:
                y++;
                break;
            case 3:
                x--;
                break;
        }
        karte[y][x] = ' ';
    }
}
