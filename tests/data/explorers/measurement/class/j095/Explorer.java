package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    private int posX;
    private int posY;
    private int winkel; // 0 = oben, im Uhrzeigersinn
    private int[][] plan; // 0 unbekannt, 1 Wand, 2 frei

    public String exploreMaze(Maze z) {
        posX = 1;
        posY = 1;
        winkel = 180;
        plan = new int[z.width()][z.height()];
        boolean weiter = true;
        do {
            umschauen(z);
            if (istKreuzung(z)) {
                weiter = kreuzung(z);
            } else if (!z.isWall(Direction.AHEAD)) {
                laufen(z, Direction.AHEAD);
            } else if (!z.isWall(Direction.RIGHT)) {
                laufen(z, Direction.RIGHT);
            } else if (!z.isWall(Direction.LEFT)) {
                laufen(z, Direction.LEFT);
            } else {
                laufen(z, Direction.BACK);
            }
        } while (weiter);
        return alsText(z);
    }

    private boolean istKreuzung(Maze z) {
        int wege = 0;
        if (!z.isWall(Direction.LEFT)) {
            wege++;
        }
        if (!z.isWall(Direction.AHEAD)) {
            wege++;
        }
        if (!z.isWall(Direction.RIGHT)) {
            wege++;
        }
        if (!z.isWall(Direction.BACK)) {
            wege++;
        }
        return wege > 2;
    }

    private boolean kreuzung(Maze z) {
        int links = z.marks(Direction.LEFT);
        int vorne = z.marks(Direction.AHEAD);
        int rechts = z.marks(Direction.RIGHT);
        int hinten = z.marks(Direction.BACK);
        z.mark(Direction.BACK);
        if (hinten == 0 && links + vorne + rechts > 0) {
            z.mark(Direction.BACK);
            laufen(z, Direction.BACK);
            return true;
        }
        // erst Ausgaenge ohne Markierung, dann mit einer
        for (int n = 0; n < 2; n++) {
            if (!z.isWall(Direction.LEFT) && links == n) {
                z.mark(Direction.LEFT);
                laufen(z, Direction.LEFT);
                return true;
            }
            if (!z.isWall(Direction.AHEAD) && vorne == n) {
                z.mark(Direction.AHEAD);
                laufen(z, Direction.AHEAD);
                return true;
            }
            if (!z.isWall(Direction.RIGHT) && rechts == n) {
                z.mark(Direction.RIGHT);
                laufen(z, Direction.RIGHT);
                return true;
            }
        }
        return false;
    }

    private int grad(Direction d) {
        switch (d) {
            case RIGHT:
                return 90;
            case BACK:
                return 180;
            case LEFT:
                return 270;
            default:
                return 0;
        }
    }

    private void laufen(Maze z, Direction d) {
        z.walk(d);
        winkel = winkel + grad(d);
        if (winkel >= 360) {
            winkel = winkel - 360;
        }
        if (winkel == 0) {
            posY--;
        } else if (winkel == 90) {
            posX++;
        } else if (winkel == 180) {
            posY++;
        } else if (winkel == 270) {
            posX--;
        }
    }

    private void umschauen(Maze z) {
        plan[posX][posY] = 2;
        for (Direction d : Direction.values()) {
            int wert = 2;
            if (z.isWall(d)) {
                wert = 1;
            }
            switch ((winkel + grad(d)) % 360) {
                case 0:
                    plan[posX][posY - 1] = wert;
                    break;
                case 90:
                    plan[posX + 1][posY] = wert;
                    break;
                case 180:
                    plan[posX][posY + 1] = wert;
                    break;
                case 270:
                    plan[posX - 1][posY] = wert;
                    break;
            }
        }
    }

    private String alsText(Maze z) {
        String s = "";
        for (int j = 0; j < z.height(); j++) {
            for (int i = 0; i < z.width(); i++) {
                if (plan[i][j] == 1) {
                    s += "#";
                } else {
                    s += " ";
                }
            }
            s += "\n";
        }
        return s;
    }
}
