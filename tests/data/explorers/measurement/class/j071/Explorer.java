package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    int x = 1;
    int y = 1;
    String blick = "sued";
    char[][] karte;

    public String exploreMaze(Maze z) {
        karte = new char[z.height()][z.width()];
        for (int i = 0; i < z.height(); i++) {
            for (int j = 0; j < z.width(); j++) {
                karte[i][j] = '#';
            }
        }
        karte[y][x] = ' ';
        boolean fertig = false;
        while (!fertig) {
            int offen = 0;
            for (Direction d : Direction.values()) {
                if (!z.isWall(d)) {
                    offen++;
                }
            }
            if (offen >= 3) {
                // Kreuzung
                int alle = z.marks(Direction.LEFT) + z.marks(Direction.AHEAD) + z.marks(Direction.RIGHT) + z.marks(Direction.BACK);
                int hinten = z.marks(Direction.BACK);
                z.mark(Direction.BACK);
                Direction wahl = Direction.BACK;
                if (alle == 0) {
                    wahl = ersterWeg(z);
                } else if (hinten > 0) {
                    for (Direction d : Direction.values()) {
                        if (!z.isWall(d) && z.marks(d) < z.marks(wahl)) {
                            wahl = d;
                        }
                    }
                }
                if (z.marks(wahl) >= 2) {
                    fertig = true;
                } else {
                    z.mark(wahl);
                    gehe(z, wahl);
                }
            } else {
                gehe(z, ersterWeg(z));
            }
        }
        String ausgabe = "";
        for (int i = 0; i < z.height(); i++) {
            for (int j = 0; j < z.width(); j++) {
                ausgabe = ausgabe + karte[i][j];
            }
            ausgabe = ausgabe + "\n";
        }
        return ausgabe;
    }

    Direction ersterWeg(Maze z) {
        if (!z.isWall(Direction.LEFT)) {
            return Direction.LEFT;
        } else if (!z.isWall(Direction.AHEAD)) {
            return Direction.AHEAD;
        } else if (!z.isWall(Direction.RIGHT)) {
            return Direction.RIGHT;
        }
        return Direction.BACK;
    }

    void gehe(Maze z, Direction d) {
        z.walk(d);
        // neue Blickrichtung
        if (blick.equals("nord")) {
            if (d == Direction.LEFT) {
                blick = "west";
            } else if (d == Direction.RIGHT) {
                blick = "ost";
            } else if (d == Direction.BACK) {
                blick = "sued";
            }
        } else if (blick.equals("ost")) {
            if (d == Direction.LEFT) {
                blick = "nord";
            } else if (d == Direction.RIGHT) {
                blick = "sued";
            } else if (d == Direction.BACK) {
                blick = "west";
            }
        } else if (blick.equals("sued")) {
            if (d == Direction.LEFT) {
                blick = "ost";
            } else if (d == Direction.RIGHT) {
                blick = "west";
            } else if (d == Direction.BACK) {
                blick = "nord";
            }
        } else if (blick.equals("west")) {
            if (d == Direction.LEFT) {
                blick = "nord";
            } else if (d == Direction.RIGHT) {
                blick = "nord";
            } else if (d == Direction.BACK) {
                blick = "ost";
            }
        }
        if (blick.equals("nord")) {
            y--;
            karte[y][x] = ' ';
        } else if (blick.equals("ost")) {
            x++;
            karte[y][x] = ' ';
        } else if (blick.equals("sued")) {
            y++;
            karte[y][x] = ' ';
        } else {
            x--;
            karte[y][x] = ' ';
        }
    }
}
