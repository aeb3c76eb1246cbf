package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    int x = 1;
    int y = 1;
    // 0 = Norden, 1 = Osten, 2 = Sueden, 3 = Westen
    int blick;
    char[][] karte;

    public String exploreMaze(Maze z) {
        karte = new char[z.height()][z.width()];
        for (int i = 0; i < z.height(); i++) {
            for (int j = 0; j < z.width(); j++) {
                karte[i][j] = '#';
            }
        }
        Direction[] alle = {Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK};
        while (true) {
            karte[y][x] = ' ';
            int offen = 0;
            for (Direction d : alle) {
                if (!z.isWall(d)) offen++;
            }
            if (offen >= 3) {
                int summe = 0;
                for (Direction d : alle) {
                    summe += z.marks(d);
                }
                z.mark(Direction.BACK);
                int hinten = z.marks(Direction.BACK);
                Direction wahl = Direction.BACK;
                if (summe == 0 || hinten > 0) {
                    int min = 100;
                    for (Direction d : alle) {
                        if (!z.isWall(d) && z.marks(d) < min) {
                            min = z.marks(d);
                            wahl = d;
                        }
                    }
                    if (min >= 2) break;
                }
                z.mark(wahl);
                gehe(z, wahl);
            } else if (!z.isWall(Direction.AHEAD)) {
                gehe(z, Direction.AHEAD);
            } else if (!z.isWall(Direction.LEFT)) {
                gehe(z, Direction.LEFT);
            } else if (!z.isWall(Direction.RIGHT)) {
                gehe(z, Direction.RIGHT);
            } else {
                z.walk(Direction.BACK);
            }
        }
        String ergebnis = "";
        for (int i = 0; i < karte.length; i++) {
            ergebnis += new String(karte[i]);
            ergebnis += "\n";
        }
        return ergebnis;
    }

    void gehe(Maze z, Direction d) {
        z.walk(d);
        if (d == Direction.LEFT) blick = (blick + 3) % 4;
        if (d == Direction.RIGHT) blick = (blick + 1) % 4;
        if (d == Direction.BACK) blick = (blick + 2) % 4;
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
    }
}
