package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.awt.Point;
import java.util.HashSet;
import java.util.Set;

public class Explorer {
    private Set<Point> boden = new HashSet<Point>();
    private Point ich = new Point(1, 1);
    private int winkel = 0; // 0 = oben, im Uhrzeigersinn

    public String exploreMaze(Maze z) {
        boden.add(new Point(ich));
        int ausgang = 0;
        while (ausgang != -1) {
            ausgang = istKreuzung(z) ? kreuzung(z) : minimum(z);
            if (ausgang != -1) {
                z.walk(ausgang);
                winkel = (winkel + 270 + ausgang * 90) % 360;
                if (winkel == 0) ich.translate(0, -1);
                if (winkel == 90) ich.translate(1, 0);
                if (winkel == 180) ich.translate(0, 1);
                if (winkel == 270) ich.translate(-1, 0);
                boden.add(new Point(ich));
            }
        }
        int minX = 0, minY = 0;
        for (Point p : boden) {
            minX = Math.min(minX, p.x - 1);
            minY = Math.min(minY, p.y - 1);
        }
        StringBuilder bild = new StringBuilder();
        for (int y = minY; y < minY + z.height(); y++) {
            for (int x = minX; x < minX + z.width(); x++) {
                bild.append(boden.contains(new Point(x, y)) ? " " : "#");
            }
            bild.append("\n");
        }
        return bild.toString();
    }

    private boolean istKreuzung(Maze z) {
        int mauern = 0;
        for (int i = 0; i < 4; ++i) mauern += z.isWall(i) ? 1 : 0;
        return mauern <= 1;
    }

    private int minimum(Maze z) {
        for (int anzahl = 0; anzahl < 2; ++anzahl)
            for (int i = 0; i < 4; ++i)
                if (!z.isWall(i) && z.marks(i) == anzahl) return i;
        return -1;
    }

    private int kreuzung(Maze z) {
        boolean kreis = z.marks(3) == 0 && (z.marks(0) | z.marks(1) | z.marks(2)) != 0;
        z.mark(3);
        int ausgang = kreis ? 3 : minimum(z);
        if (ausgang >= 0) z.mark(ausgang);
        return ausgang;
    }
}
