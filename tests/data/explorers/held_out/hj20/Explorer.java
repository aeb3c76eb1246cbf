package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    Maze irrgarten;
    char[][] zeichnung;
    int i = 1, j = 1;
    double winkel = Math.PI / 2;

    public String exploreMaze(Maze z) {
        irrgarten = z;
        zeichnung = new char[z.height()][];
        for (int k = 0; k < z.height(); k++) zeichnung[k] = "#".repeat(z.width()).toCharArray();
        while (zug()) { }
        StringBuilder sb = new StringBuilder();
        for (char[] k : zeichnung) sb.append(k).append("\n");
        return sb.toString();
    }

    boolean zug() {
        zeichnung[i][j] = ' ';
        int offen = 0;
        boolean markiert = false;
        Direction ziel = Direction.BACK;
        for (Direction d : Direction.values()) {
            if (irrgarten.isWall(d)) continue;
            offen++;
            if (irrgarten.marks(d) > 0) markiert = true;
            if (d != Direction.BACK) ziel = d;
        }
        if (offen > 2) {
            irrgarten.mark(Direction.BACK);
            if (markiert && irrgarten.marks(Direction.BACK) == 1) {
                ziel = Direction.BACK;
            } else if (markiert) {
                boolean fertig = true;
                for (Direction d : Direction.values()) {
                    if (!irrgarten.isWall(d) && irrgarten.marks(d) < 2) fertig = false;
                    if (irrgarten.marks(d) < irrgarten.marks(ziel)) ziel = d;
                }
                if (fertig) return false;
            }
            irrgarten.mark(ziel);
        }
        irrgarten.walk(ziel);
        winkel += (ziel.ordinal() - 1) * Math.PI / 2;
        i += (int) Math.round(Math.sin(winkel));
        j += (int) Math.round(Math.cos(winkel));
        return true;
    }
}
