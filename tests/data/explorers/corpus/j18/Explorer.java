package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.Arrays;

public class Explorer {

    public static String exploreMaze(Maze z) {
        char[][] lab = new char[z.height()][z.width()];
        for (char[] c : lab) Arrays.fill(c, '#');
        int[] zustand = {1, 1, 1, 0}; // zeile, spalte, dZeile, dSpalte
        int r;
        while ((r = naechste(z)) >= 0) {
            lab[zustand[0]][zustand[1]] = ' ';
            z.walk(r);
            int a = zustand[2], b = zustand[3];
            zustand[2] = new int[] {-b, a, b, -a}[r];
            zustand[3] = new int[] {a, b, -a, -b}[r];
            zustand[0] += zustand[2];
            zustand[1] += zustand[3];
        }
        return Arrays.deepToString(lab);
    }

    static int naechste(Maze z) {
        int[] aus = java.util.stream.IntStream.range(0, 4).filter(i -> !z.isWall(i)).toArray();
        if (aus.length < 3) return aus[0];
        int vorher = Arrays.stream(aus).map(z::marks).max().getAsInt();
        z.mark(3);
        int min = Arrays.stream(aus).map(z::marks).min().getAsInt();
        if (min >= 2) return -1;
        int r = vorher > 0 && z.marks(3) == 1 ? 3 : Arrays.stream(aus).filter(i -> z.marks(i) == min).findFirst().getAsInt();
        z.mark(r);
        return r;
    }
}
