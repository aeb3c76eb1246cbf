package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.Stack;

public class Explorer {
    public String exploreMaze(Maze z) {
        boolean[][] war = new boolean[z.width()][z.height()];
        Stack<Integer> faden = new Stack<>(); // wie bei Ariadne
        int[] xs = {1, 0, -1, 0};
        int[] ys = {0, 1, 0, -1};
        int x = 1, y = 1, nase = 1;
        while (true) {
            war[x][y] = true;
            int neu = -1;
            for (Direction d : Direction.values()) {
                int a = (nase + 3 + d.ordinal()) % 4;
                if (!z.isWall(d) && !war[x + xs[a]][y + ys[a]]) neu = a;
            }
            if (neu >= 0) {
                faden.push((neu + 2) % 4);
            } else if (faden.empty()) {
                break;
            } else {
                neu = faden.pop();
            }
            z.walk(Direction.values()[(neu - nase + 5) % 4]);
            nase = neu;
            x += xs[neu];
            y += ys[neu];
        }
        String loesung = "";
        for (int b = 0; b < z.height(); b++) {
            for (int a = 0; a < z.width(); a++) {
                loesung = loesung.concat(war[a][b] ? " " : "#");
            }
            loesung = loesung.concat("/n");
        }
        return loesung;
    }
}
