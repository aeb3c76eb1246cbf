package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.ArrayList;
import java.util.List;

public class Explorer {

    enum Himmel { NORD, OST, SUED, WEST }

    private Himmel aktuell = Himmel.SUED;
    private final List<int[]> spur = new ArrayList<>();

    public String exploreMaze(Maze z) {
        spur.add(new int[] {1, 1});
        do {
            gehe(z, waehle(z));
        } while (!amStart());
        return zeichne(z.width(), z.height());
    }

    private boolean amStart() {
        int[] p = spur.get(spur.size() - 1);
        return p[0] == 1 && p[1] == 1;
    }

    private int waehle(Maze z) {
        List<Integer> offen = new ArrayList<>();
        int markiert = 0;
        for (int r = 0; r < 4; r++) {
            if (!z.isWall(r)) offen.add(r);
            markiert += z.marks(r);
        }
        int r = offen.get(0);
        if (offen.size() >= 3) {
            boolean umkehren = markiert > 0 && z.marks(3) == 0;
            z.mark(3);
            for (int k : offen) {
                if (z.marks(k) < z.marks(r)) r = k;
            }
            if (umkehren) r = 3;
            z.mark(r);
        }
        return r;
    }

    private void gehe(Maze z, int r) {
        z.walk(r);
        aktuell = Himmel.values()[(aktuell.ordinal() + 3 + r) % 4];
        int[] p = spur.get(spur.size() - 1).clone();
        switch (aktuell) {
            case NORD -> p[1]--;
            case SUED -> p[1]++;
            case OST -> p[0]++;
            case WEST -> p[0]--;
        }
        spur.add(p);
    }

    private String zeichne(int b, int h) {
        char[] text = ("#".repeat(b) + "\n").repeat(h).toCharArray();
        for (int[] p : spur) text[p[1] * (b + 1) + p[0]] = ' ';
        return new String(text);
    }
}
