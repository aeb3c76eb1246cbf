package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.examples.Examples;
import java.util.BitSet;

public class Explorer {
    Maze lab = Examples.example01();

    public String exploreMaze(Maze z) {
        int b = lab.width();
        int[] schritt = {b, -1, -b, 1};
        BitSet gang = new BitSet();
        int pos = b + 1, h = 0;
        int r;
        gang.set(pos);
        while ((r = istPlatz() ? platz() : weg()) >= 0) {
            lab.walk(r);
            h = (h + r + 3) % 4;
            pos += schritt[h];
            gang.set(pos);
        }
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < b * lab.height(); i++) {
            sb.append(gang.get(i) ? ' ' : '#');
            if (i % b == b - 1) sb.append('\n');
        }
        return sb.toString();
    }

    boolean istPlatz() {
        int n = 0;
        for (int i = 0; i < 4; i++) n += lab.isWall(i) ? 0 : 1;
        return n > 2;
    }

    int weg() {
        if (!lab.isWall(1)) return 1;
        if (!lab.isWall(0)) return 0;
        return lab.isWall(2) ? 3 : 2;
    }

    int platz() {
        lab.mark(3);
        if (lab.marks(3) == 1 && lab.marks(0) + lab.marks(1) + lab.marks(2) != 0) {
            lab.mark(3);
            return 3;
        }
        for (int m = 0; m < 2; m++) {
            for (int i = 0; i < 4; i++) {
                if (!lab.isWall(i) && lab.marks(i) == m) {
                    lab.mark(i);
                    return i;
                }
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        System.out.println(new Explorer().exploreMaze(Examples.example01()));
    }
}
