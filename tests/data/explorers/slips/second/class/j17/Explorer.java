package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

import java.util.ArrayList;
import java.util.List;

public class Explorer {

    enum Himmelsrichtung {
        NORDEN, OSTEN, SUEDEN, WESTEN
    }

    private Maze labyrinth;
    private boolean[][] frei;
    private int posX;
    private int posY;
    private Himmelsrichtung richtung;

    public String exploreMaze(Maze z) {
        labyrinth = z;
        frei = new boolean[z.height()][z.width()];
        posX = 1;
        posY = 1;
        richtung = Himmelsrichtung.SUEDEN;
        frei[1][1] = true;

        while (true) {
            List<Direction> ausgaenge = getAusgaenge();
            if (ausgaenge.size() < 3) {
                gehe(ausgaenge.get(0));
                continue;
            }
            boolean neu = istNeu();
            boolean eingangLeer = labyrinth.marks(Direction.BACK) == 0;
            labyrinth.mark(Direction.BACK);
            if (neu) {
                verlasse(ausgaenge.get(0));
            } else if (eingangLeer) {
                verlasse(Direction.BACK);
            } else if (alleDoppelt(ausgaenge)) {
                break;
            } else {
                verlasse(wenigste(ausgaenge));
            }
        }
        return zeichne();
    }

    /** Alle offenen Seiten des Feldes. */
    private List<Direction> getAusgaenge() {
        List<Direction> liste = new ArrayList<>();
        Direction[] alle = {Direction.RIGHT, Direction.AHEAD, Direction.LEFT, Direction.BACK};
        for (Direction d : alle) {
            if (!labyrinth.isWall(d)) {
                liste.add(d);
            }
        }
        return liste;
    }

    private boolean istNeu() {
        for (Direction d : Direction.values()) {
            if (labyrinth.marks(d) > 0) {
                return false;
            }
        }
        return true;
    }

    private boolean alleDoppelt(List<Direction> ausgaenge) {
        for (Direction d : ausgaenge) {
            if (labyrinth.marks(d) < 2) {
                return false;
            }
        }
        return true;
    }

    private Direction wenigste(List<Direction> ausgaenge) {
        Direction beste = ausgaenge.get(0);
        for (Direction d : ausgaenge) {
            if (labyrinth.marks(d) > labyrinth.marks(beste)) {
                beste = d;
            }
        }
        return beste;
    }

    private void verlasse(Direction d) {
        labyrinth.mark(d);
        gehe(d);
    }

    private void gehe(Direction d) {
        labyrinth.walk(d);
        switch (d) {
            case RIGHT:
                dreheRechts();
                break;
            case BACK:
                dreheRechts();
                dreheRechts();
                break;
            case LEFT:
                dreheRechts();
                dreheRechts();
                dreheRechts();
                break;
            default:
                break;
        }
        switch (richtung) {
            case NORDEN:
                posY--;
                break;
            case OSTEN:
                posX++;
                break;
            case SUEDEN:
                posY++;
                break;
            case WESTEN:
                posX--;
                break;
        }
        frei[posX][posY] = true;
    }

    private void dreheRechts() {
        richtung = Himmelsrichtung.values()[(richtung.ordinal() + 1) % 4];
    }

    private String zeichne() {
        StringBuilder text = new StringBuilder();
        for (int y = 0; y < labyrinth.height(); y++) {
            for (int x = 0; x < labyrinth.width(); x++) {
                if (frei[x][y]) {
                    text.append(" ");
                } else {
                    text.append("#");
                }
            }
            text.append("\n");
        }
        return text.toString();
    }
}
