package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

class Roboter {
    int x = 1, y = 1;
    int vx = 0, vy = 1;

    void bewege(Direction d) {
        int alt = vx;
        if (d == Direction.LEFT) {
            vx = vy;
            vy = -alt;
        } else if (d == Direction.RIGHT) {
            vx = -vy;
            vy = alt;
        } else if (d == Direction.BACK) {
            vx = -vx;
            vy = -vy;
        }
        x += vx;
        y += vy;
    }
}

public class Explorer {
    public String exploreMaze(Maze z) {
        Roboter robo = new Roboter();
        Set<String> besucht = new HashSet<>();
        besucht.add("1,1");
        while (true) {
            List<Direction> wege = new ArrayList<>();
            for (Direction d : Direction.values()) {
                if (d != Direction.BACK && !z.isWall(d)) wege.add(d);
            }
            Direction ziel;
            if (wege.isEmpty()) {
                ziel = Direction.BACK;
            } else if (wege.size() == 1 || z.isWall(Direction.BACK)) {
                ziel = wege.get(0);
            } else {
                boolean neu = true;
                for (Direction d : wege) {
                    if (z.marks(d) != 0) neu = false;
                }
                z.mark(Direction.BACK);
                if (neu) {
                    ziel = wege.get(wege.size() - 1);
                } else if (z.marks(Direction.BACK) == 1) {
                    ziel = Direction.BACK;
                } else if (fertig(z, wege)) {
                    break;
                } else {
                    wege.sort(Comparator.comparingInt(d -> z.marks(d)));
                    ziel = wege.get(0);
                }
                z.mark(ziel);
            }
            z.walk(ziel);
            robo.bewege(ziel);
            besucht.add(robo.x + "," + robo.y);
        }
        List<String> zeilen = new ArrayList<>();
        for (int i = 0; i < z.height(); i++) {
            String zeile = "";
            for (int j = 0; j < z.width(); j++) {
                zeile += besucht.contains(j + "," + i) ? " " : "#";
            }
            zeilen.add(zeile);
        }
        return String.join("\n", zeilen);
    }

    private boolean fertig(Maze z, List<Direction> wege) {
        for (Direction d : wege) {
            if (z.marks(d) < 2) return false;
        }
        return true;
    }
}
