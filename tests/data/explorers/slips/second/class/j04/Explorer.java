package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.Stack;

public class Explorer {
    int zeile = 1, spalte = 1;
    int blick = 0; // 0 unten, 1 links, 2 oben, 3 rechts
    boolean[][] warDa;

    public String exploreMaze(Maze z) {
        warDa = new boolean[z.height()][z.width()];
        Stack<Integer> faden = new Stack<>();
        warDa[1][1] = true;
        while (true) {
            int gefunden = -1;
            for (int h = 0; h < 4; h++) {
                if (!z.isWall(rel(h)) && !warDa[zeile + dz(h)][spalte + ds(h)]) {
                    gefunden = h;
                    break;
                }
            }
            if (gefunden != -1) {
                faden.push(gefunden);
                ziehe(z, gefunden);
            } else if (faden.isEmpty()) {
                break;
            } else {
                int zurueck = faden.pop() + 2 % 4;
                ziehe(z, zurueck);
            }
        }
        return alsText();
    }

    void ziehe(Maze z, int h) {
        z.walk(rel(h));
        blick = h;
        zeile += dz(h);
        spalte += ds(h);
        warDa[zeile][spalte] = true;
    }

    int rel(int h) {
        return (h - blick + 5) % 4;
    }

    int dz(int h) {
        if (h == 0) return 1;
        if (h == 2) return -1;
        return 0;
    }

    int ds(int h) {
        if (h == 1) return -1;
        if (h == 3) return 1;
        return 0;
    }

    String alsText() {
        StringBuffer b = new StringBuffer();
        for (int i = 0; i < warDa.length; i++) {
            for (int j = 0; j < warDa[0].length; j++) {
                if (warDa[i][j]) b.append("#");
                else b.append(" ");
            }
            b.append("\n");
        }
        return b.toString();
    }
}
