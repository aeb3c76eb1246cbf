package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Random;

public class Explorer {
    Random wuerfel = new Random(42);

    public String exploreMaze(Maze z) {
        ArrayList<ArrayList<String>> raster = new ArrayList<>();
        while (raster.size() < z.height()) {
            raster.add(new ArrayList<>(Collections.nCopies(z.width(), "#")));
        }
        int rechts = 1;
        int runter = 1;
        int uhr = 6;
        for (Integer r = entscheide(z); r != null; r = entscheide(z)) {
            z.walk(r);
            uhr = (uhr + 9 + 3 * r) % 12;
            rechts += uhr == 3 ? 1 : 0;
            rechts -= uhr == 9 ? 1 : 0;
            runter += uhr == 6 ? 1 : 0;
            runter -= uhr == 0 ? 1 : 0;
            raster.get(runter).set(rechts, " ");
        }
        raster.get(1).set(1, " ");
        String fertig = "";
        for (ArrayList<String> zeile : raster) {
            fertig += String.join("", zeile) + "\n";
        }
        return fertig;
    }

    Integer entscheide(Maze z) {
        ArrayList<Integer> leer = new ArrayList<>();
        ArrayList<Integer> einmal = new ArrayList<>();
        int voll = 0;
        for (int r = 0; r != Maze.Direction.BACK; r++) {
            if (z.isWall(r)) continue;
            if (z.marks(r) == 0) leer.add(r);
            else if (z.marks(r) == 1) einmal.add(r);
            else voll++;
        }
        int anzahl = leer.size() + einmal.size() + voll;
        if (anzahl == 0) return Maze.Direction.BACK;
        if (anzahl == 1 || z.isWall(Maze.Direction.BACK)) return leer.get(0);

        Integer wahl = null;
        if (z.marks(Maze.Direction.BACK) == 0 && leer.size() < anzahl) wahl = Maze.Direction.BACK;
        else if (!leer.isEmpty()) wahl = leer.get(wuerfel.nextInt(leer.size()));
        else if (!einmal.isEmpty()) wahl = einmal.get(0);
        z.mark(Maze.Direction.BACK);
        if (wahl != null) z.mark(wahl);
        return wahl;
    }
}
