package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    static final Direction[] REIHE = {Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT};
    int[] pos = {1, 1};
    int orientierung = 1;

    public String exploreMaze(Maze z) {
        boolean[][] weg = new boolean[z.width()][z.height()];
        for (;;) {
            weg[pos[0]][pos[1]] = true;
            int[] m = new int[4];
            int frei = 0;
            int markiert = 0;
            for (int i = 0; i < 4; i++) {
                if (z.isWall(REIHE[i])) {
                    m[i] = 99;
                } else {
                    m[i] = z.marks(REIHE[i]);
                    markiert += m[i];
                    frei++;
                }
            }
            int k = 2;
            if (frei < 3) {
                for (int i = 0; i < 4; i++) {
                    if (i != 2 && !z.isWall(REIHE[i])) k = i;
                }
            } else {
                z.mark(Direction.BACK);
                boolean umdrehen = markiert > 0 && m[2] == 0;
                m[2]++;
                if (!umdrehen) {
                    for (int i = 0; i < 4; i++) {
                        if (m[i] < m[k]) k = i;
                    }
                    if (m[k] >= 2) break;
                }
            }
            z.walk(REIHE[k]);
            orientierung = k;
            if (orientierung == 0) pos[1]--;
            else if (orientierung == 1) pos[0]++;
            else if (orientierung == 2) pos[1]++;
            else pos[0]--;
        }
        StringBuffer text = new StringBuffer();
        for (int b = 0; b < z.height(); b++) {
            for (int a = 0; a < z.width(); a++) {
                text.append(weg[b][a] ? " " : "#");
            }
            text.append("\n");
        }
        return text.toString();
    }
}
