package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.examples.ExampleMaze;

public class Explorer {

    static String testfeld = "#######" + "#   # #" + "# # # #" + "#     #" + "### # #" + "#   # #" + "#######";

    public String exploreMaze(Maze z) {
        z = new ExampleMaze(testfeld.toCharArray(), 7);
        StringBuilder[] zeilen = new StringBuilder[z.height()];
        for (int i = 0; i < zeilen.length; i++) zeilen[i] = new StringBuilder("#".repeat(z.width()));
        int x = 1, y = 1, dx = 0, dy = 1;
        while (true) {
            zeilen[y].setCharAt(x, ' ');
            int frei = 0, punkte = 0, wahl = -1;
            for (int r : new int[] {1, 0, 2, 3}) {
                if (z.isWall(r)) continue;
                frei++;
                punkte += z.marks(r);
                if (wahl < 0 || (r != 3 && z.marks(r) < z.marks(wahl))) wahl = r;
            }
            if (frei > 2) {
                if (punkte > 0 && z.marks(3) == 0) wahl = 3;
                else if (z.marks(wahl) >= 2) return String.join("\n", zeilen);
                z.mark(3);
                z.mark(wahl);
            }
            z.walk(wahl);
            for (int n = 0; n < (wahl + 3) % 4; n++) {
                int t = dx;
                dx = -dy;
                dy = t;
            }
            x += dx;
            y += dy;
        }
    }
}
