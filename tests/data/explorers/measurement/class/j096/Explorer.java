package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    static boolean oben;
    static boolean unten;
    static boolean links;
    static boolean rechts;
    static int zeile;
    static int spalte;

    public String exploreMaze(Maze z) {
        oben = false;
        unten = true;
        links = false;
        rechts = false;
        zeile = 1;
        spalte = 1;
        String[][] feld = new String[z.height()][z.width()];
        for (int a = 0; a < feld.length; a++) {
            for (int b = 0; b < feld[a].length; b++) {
                feld[a][b] = "#";
            }
        }
        while (true) {
            feld[zeile][spalte] = " ";
            boolean l = z.isWall(Direction.LEFT) == false;
            boolean v = z.isWall(Direction.AHEAD) == false;
            boolean r = z.isWall(Direction.RIGHT) == false;
            boolean h = z.isWall(Direction.BACK) == false;
            if (h && ((l && v) || (l && r) || (v && r))) {
                int ml = z.marks(Direction.LEFT);
                int mv = z.marks(Direction.AHEAD);
                int mr = z.marks(Direction.RIGHT);
                int mh = z.marks(Direction.BACK);
                boolean schonDa = ml > 0 || mv > 0 || mr > 0 || mh > 0;
                z.mark(Direction.BACK);
                // Waende sollen nie gewinnen
                if (!l) {
                    ml = 99;
                }
                if (!v) {
                    mv = 99;
                }
                if (!r) {
                    mr = 99;
                }
                Direction ziel;
                if (schonDa && mh == 0) {
                    ziel = Direction.BACK;
                } else if (ml >= 2 && mv >= 2 && mr >= 2) {
                    break;
                } else if (mr <= mv && mr <= ml) {
                    ziel = Direction.RIGHT;
                } else if (mv <= ml) {
                    ziel = Direction.AHEAD;
                } else {
                    ziel = Direction.LEFT;
                }
                z.mark(ziel);
                schritt(z, ziel);
            } else if (r) {
                schritt(z, Direction.RIGHT);
            } else if (v) {
                schritt(z, Direction.AHEAD);
            } else if (l) {
                schritt(z, Direction.LEFT);
            } else {
                schritt(z, Direction.BACK);
            }
        }
        String erg = "";
        for (int a = 0; a < feld.length; a++) {
            for (int b = 0; b < feld[a].length; b++) {
                erg += feld[a][b];
            }
            erg += "\n";
        }
        return erg;
    }

    public static void schritt(Maze z, Direction d) {
        if (d == Direction.RIGHT) {
            dreheRechts();
        }
        if (d == Direction.BACK) {
            dreheRechts();
            dreheRechts();
        }
        if (d == Direction.LEFT) {
            // dreimal rechts ist einmal links
            dreheRechts();
            dreheRechts();
            dreheRechts();
        }
        if (oben) {
            zeile = zeile - 1;
        }
        if (unten) {
            zeile = zeile + 1;
        }
        if (links) {
            spalte = spalte - 1;
        }
        if (rechts) {
            spalte = spalte + 1;
        }
        z.walk(d);
    }

    public static void dreheRechts() {
        if (oben) {
            oben = false;
            rechts = true;
        } else if (rechts) {
            rechts = false;
            unten = true;
        } else if (unten) {
            unten = false;
            links = true;
        } else if (links) {
            oben = true;
        }
    }
}
