package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

public class Explorer {
    Set<String> besucht = new HashSet<>();
    int spalte = 1;
    int zeile = 1;

    public String exploreMaze(Maze z) {
        besucht.add("1/1");
        Direction d = waehle(z);
        while (d != null) {
            z.walk(d);
            switch (d) {
                case LEFT: spalte++; break;
                case RIGHT: spalte--; break;
                case AHEAD: zeile++; break;
                case BACK: zeile--; break;
            }
            besucht.add(spalte + "/" + zeile);
            d = waehle(z);
        }
        StringBuilder karte = new StringBuilder();
        for (int i = 0; i < z.height(); i++) {
            if (i > 0) karte.append("\n");
            for (int j = 0; j < z.width(); j++) {
                karte.append(besucht.contains(j + "/" + i) ? ' ' : '#');
            }
        }
        return karte.toString();
    }

    // null heißt fertig
    Direction waehle(Maze z) {
        List<Direction> offen = new ArrayList<>();
        for (Direction d : Direction.values()) if (!z.isWall(d)) offen.add(d);
        if (offen.size() < 3) return offen.get(0);
        boolean bekannt = offen.stream().anyMatch(d -> z.marks(d) > 0);
        z.mark(Direction.BACK);
        Direction wahl = Collections.min(offen, Comparator.comparingInt(z::marks));
        if (bekannt && z.marks(Direction.BACK) == 1) wahl = Direction.BACK;
        if (z.marks(wahl) >= 2) return null;
        z.mark(wahl);
        return wahl;
    }
}
