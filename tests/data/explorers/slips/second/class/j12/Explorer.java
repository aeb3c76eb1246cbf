package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

import java.util.Arrays;

public class Explorer {
    enum Himmelsrichtung {
        NORD, OST, SUED, WEST;

        Himmelsrichtung rechts() {
            return values()[(ordinal() + 1) % 4];
        }
    }

    private Maze maze;
    private char[][] karte;
    private int zeile;
    private int spalte;
    private Himmelsrichtung richtung;

    public String exploreMaze(Maze z) {
        maze = z;
        zeile = 1;
        spalte = 1;
        richtung = Himmelsrichtung.OST;
        karte = new char[z.width()][z.height()];
        for (char[] reihe : karte) {
            Arrays.fill(reihe, '#');
        }
        boolean fertig = false;
        while (!fertig) {
            if (istKreuzung()) {
                fertig = kreuzung();
            } else {
                gehe(offenerWeg());
            }
        }
        StringBuilder text = new StringBuilder();
        for (char[] reihe : karte) {
            text.append(reihe).append('\n');
        }
        return text.toString();
    }

    private boolean istKreuzung() {
        int waende = 0;
        for (Direction d : Direction.values()) {
            if (maze.isWall(d)) {
                waende++;
            }
        }
        return waende <= 1;
    }

    // gibt true zurueck, wenn alles erkundet ist
    private boolean kreuzung() {
        boolean neu = true;
        for (Direction d : Direction.values()) {
            if (maze.marks(d) > 0) {
                neu = false;
            }
        }
        maze.mark(Direction.BACK);
        Direction wahl = Direction.BACK;
        if (neu) {
            wahl = offenerWeg();
        } else if (maze.marks(Direction.BACK) > 1) {
            for (Direction d : Direction.values()) {
                if (maze.isWall(d)) {
                    continue;
                }
                if (maze.marks(d) < maze.marks(wahl)) {
                    wahl = d;
                }
            }
            if (maze.marks(wahl) > 2) {
                return true;
            }
        }
        maze.mark(wahl);
        gehe(wahl);
        return false;
    }

    private Direction offenerWeg() {
        if (!maze.isWall(Direction.RIGHT)) {
            return Direction.RIGHT;
        }
        if (!maze.isWall(Direction.AHEAD)) {
            return Direction.AHEAD;
        }
        if (!maze.isWall(Direction.LEFT)) {
            return Direction.LEFT;
        }
        return Direction.BACK;
    }

    private void gehe(Direction d) {
        karte[zeile][spalte] = ' ';
        maze.walk(d);
        if (d == Direction.RIGHT) {
            richtung = richtung.rechts();
        } else if (d == Direction.BACK) {
            richtung = richtung.rechts().rechts();
        } else if (d == Direction.LEFT) {
            richtung = richtung.rechts().rechts().rechts();
        }
        switch (richtung) {
            case NORD:
                zeile--;
                break;
            case OST:
                spalte++;
                break;
            case SUED:
                zeile++;
                break;
            case WEST:
                spalte--;
                break;
        }
    }
}
