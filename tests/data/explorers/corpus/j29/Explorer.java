package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {

    public String exploreMaze(Maze z) {
        Stift stift = new Stift(z.width(), z.height());
        while (true) {
            boolean l = !z.isWall(Direction.LEFT);
            boolean a = !z.isWall(Direction.AHEAD);
            boolean r = !z.isWall(Direction.RIGHT);
            boolean b = !z.isWall(Direction.BACK);
            Direction d = r ? Direction.RIGHT : a ? Direction.AHEAD : l ? Direction.LEFT : Direction.BACK;
            if (b && (l && a || l && r || a && r)) {
                int links = z.marks(Direction.LEFT), vorn = z.marks(Direction.AHEAD), rechts = z.marks(Direction.RIGHT);
                z.mark(Direction.BACK);
                if (links + vorn + rechts == 0) {
                    System.out.println("Regel 1");
                } else if (z.marks(Direction.BACK) == 1) {
                    System.out.println("Regel 2");
                    d = Direction.BACK;
                } else if ((!l || links > 1) && (!a || vorn > 1) && (!r || rechts > 1)) {
                    System.out.println("Regel 3");
                    return stift.blatt.toString();
                } else {
                    System.out.println("Regel 4");
                    if (a && vorn < z.marks(d)) d = Direction.AHEAD;
                    if (l && links < z.marks(d)) d = Direction.LEFT;
                }
                z.mark(d);
            }
            z.walk(d);
            stift.ziehe(d.name().charAt(0));
        }
    }

    static class Stift {
        final StringBuilder blatt = new StringBuilder();
        int stelle, vor, seite;

        Stift(int breite, int hoehe) {
            for (int i = 1; i <= (breite + 1) * hoehe; i++) blatt.append(i % (breite + 1) == 0 ? "\n" : "#");
            vor = breite + 1;
            seite = 1;
            stelle = vor + seite;
            blatt.replace(stelle, stelle + 1, " ");
        }

        void ziehe(char wohin) {
            int alt = vor;
            switch (wohin) {
                case 'L': vor = seite; seite = -alt; break;
                case 'R': vor = -seite; seite = alt; break;
                case 'B': vor = -vor; seite = -seite; break;
            }
            stelle += vor;
            blatt.replace(stelle, stelle + 1, " ");
        }
    }
}
