package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.Stack;

public class Explorer {
    public String exploreMaze(Maze z) {
        int[][] status = new int[z.width()][z.height()];
        Stack<Integer> rueckweg = new Stack<Integer>();
        int[] xs = { 0, 1, 0, -1 };
        int[] ys = { -1, 0, 1, 0 };
        int x = 1, y = 1, nase = 2;
        while (true) {
            status[x][y] = 1;
            int neu = -1;
            for (int h = 0; h < 4 && neu == -1; h++) {
                if (!z.isWall((h - nase + 5) % 4) && status[x + xs[h]][y + ys[h]] == 0) {
                    neu = h;
                    rueckweg.push((h + 2) % 4);
                }
            }
            if (neu == -1) {
                if (rueckweg.empty()) break;
                neu = rueckweg.pop();
            }
            z.walk((neu - nase + 5) % 4);
            nase = neu;
            x = x + xs[neu];
            y = y + ys[neu];
        }
        String output = "";
        for (y = 0; y < z.height(); y++) {
            String line = "";
            for (x = 0; x < z.width(); x++) {
                line += status[x][y] == 1 ? "." : "#";
            }
            output += line + "\n";
        }
        return output;
    }
}
