package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

public class Explorer {
    record Punkt(int x, int y) {}

    static final int[] DX = {0, 1, 0, -1};
    static final int[] DY = {1, 0, -1, 0};

    private final Set<Punkt> offen = new HashSet<>();

    public String exploreMaze(Maze z) {
        erkunde(z, new Punkt(1, 1), 2);

        List<String> zeilen = new ArrayList<>();
        for (int y = 0; y < z.height(); y++) {
            StringBuilder zeile = new StringBuilder();
            for (int x = 0; x <= z.width(); x++) {
                if (offen.contains(new Punkt(y, x))) {
                    zeile.append(" ");
                } else {
                    zeile.append("#");
                }
            }
            zeilen.add(zeile.toString());
        }
        return String.join("\n", zeilen);
    }

    /** Ein Aufruf pro Schritt. */
    private void erkunde(Maze z, Punkt p, int kompass) {
        offen.add(p);
        ArrayList<Direction> wege = new ArrayList<>();
        for (Direction d : List.of(Direction.AHEAD, Direction.RIGHT, Direction.LEFT)) {
            if (!z.isWall(d)) {
                wege.add(d);
            }
        }

        Direction wahl = Direction.BACK;
        if (wege.size() == 1 || (wege.size() == 2 && z.isWall(Direction.BACK) && offen.size() == 1)) {
            wahl = wege.get(0);
        } else if (wege.size() >= 3) {
            boolean besucht = false;
            for (Direction d : wege) {
                if (z.marks(d) > 0) besucht = true;
            }
            int eingang = z.marks(Direction.BACK);
            z.mark(Direction.BACK);
            if (!besucht || eingang > 0) {
                wege.add(Direction.BACK);
                wege.sort(Comparator.comparingInt(d -> z.marks(d)));
                wahl = wege.get(0);
                if (z.marks(wahl) >= 2) {
                    return;
                }
            }
            z.mark(wahl);
        }

        z.walk(wahl);
        int neu = (kompass + wahl.ordinal()) % 4;
        Punkt q = new Punkt(p.x() + DX[neu], p.y() + DY[neu]);
        erkunde(z, q, kompass);
    }
}
