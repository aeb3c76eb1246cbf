package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    private int x = 1;
    private int y = 1;
    // 0 = Norden, 1 = Osten, 2 = Sueden, 3 = Westen
    private int blick = 2;
    private boolean[][] frei;
    private final int[] dx = {0, 1, 0, -1};
    private final int[] dy = {-1, 0, 1, 0};
    private final Direction[] alle = {Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK};

    public String exploreMaze(Maze z) {
        frei = new boolean[z.height()][z.width()];
        while (true) {
            umschauen(z);
            Direction weiter;
            if (zaehleWege(z) >= 3) {
                int vorher = 0;
                for (Direction d : alle) {
                    vorher += z.marks(d);
                }
                int hinten = z.marks(Direction.BACK);
                z.mark(Direction.BACK);
                if (vorher == 0) {
                    weiter = ersterWeg(z);
                    z.mark(weiter);
                } else if (hinten == 0) {
                    weiter = Direction.BACK;
                    z.mark(weiter);
                } else {
                    weiter = wenigsteMarken(z);
                    if (z.marks(weiter) >= 2) {
                        break;
                    }
                    z.mark(weiter);
                }
            } else {
                weiter = ersterWeg(z);
            }
            z.walk(weiter);
            blick = drehe(weiter);
            x += dx[blick];
            y += dy[blick];
        }
        return ausgabe(z);
    }

    private int drehe(Direction d) {
        switch (d) {
            case LEFT:
                return (blick + 3) % 4;
            case RIGHT:
                return (blick + 1) % 4;
            case BACK:
                return (blick + 2) % 4;
            default:
                return blick;
        }
    }

    private void umschauen(Maze z) {
        eintragen(z, Direction.LEFT);
        eintragen(z, Direction.AHEAD);
    }

    private void eintragen(Maze z, Direction d) {
        int r = drehe(d);
        if (!z.isWall(d)) {
            frei[y + dy[r]][x + dx[r]] = true;
        }
    }

    private int zaehleWege(Maze z) {
        int anzahl = 0;
        for (Direction d : alle) {
            if (!z.isWall(d)) {
                anzahl++;
            }
        }
        return anzahl;
    }

    private Direction ersterWeg(Maze z) {
        for (Direction d : alle) {
            if (!z.isWall(d)) {
                return d;
            }
        }
        return Direction.BACK;
    }

    private Direction wenigsteMarken(Maze z) {
        Direction beste = null;
        for (Direction d : alle) {
            if (!z.isWall(d) && (beste == null || z.marks(d) < z.marks(beste))) {
                beste = d;
            }
        }
        return beste;
    }

    private String ausgabe(Maze z) {
        frei[1][1] = true;
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < z.height(); i++) {
            for (int j = 0; j < z.width(); j++) {
                sb.append(frei[i][j] ? ' ' : '#');
            }
            sb.append("\n");
        }
        return sb.toString();
    }
}
