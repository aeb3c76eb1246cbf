package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.Arrays;

public class Explorer {
    private static final Direction[] ALL = {Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT};
    private char[][] grid;
    private Pos me = new Pos(1, 1);
    private int heading = 2;

    private static class Pos {
        final int r, c;

        Pos(int r, int c) {
            this.r = r;
            this.c = c;
        }

        Pos next(int h) {
            switch (h) {
                case 0: return new Pos(r - 1, c);
                case 1: return new Pos(r, c + 1);
                case 2: return new Pos(r + 1, c);
                default: return new Pos(r, c - 1);
            }
        }
    }

    public String exploreMaze(Maze z) {
        grid = new char[z.height()][z.width()];
        for (char[] g : grid) Arrays.fill(g, '?');
        int choice;
        do {
            int open = 0;
            for (int i = 0; i < 4; i++) {
                Pos p = me.next((heading + i) % 4);
                grid[p.r][p.c] = z.isWall(ALL[i]) ? '#' : ' ';
                if (!z.isWall(ALL[i])) open++;
            }
            choice = open >= 3 ? junction(z) : corridor(z);
            if (choice >= 0) {
                z.walk(ALL[choice]);
                heading = (heading + choice) % 4;
                me = me.next(heading);
            }
        } while (choice >= 0);
        String text = "";
        for (char[] g : grid) text += String.valueOf(g) + "\n";
        return text;
    }

    private int corridor(Maze z) {
        if (!z.isWall(Direction.AHEAD)) return 0;
        if (!z.isWall(Direction.RIGHT)) return 1;
        if (!z.isWall(Direction.LEFT)) return 3;
        return 2;
    }

    private int junction(Maze z) {
        int total = 0;
        for (Direction d : ALL) total += z.marks(d);
        z.mark(Direction.BACK);
        int best = 2;
        if (total > 0 && z.marks(Direction.BACK) == 1) {
            z.mark(Direction.BACK);
            return 2;
        }
        for (int i = 0; i < 4; i++) {
            if (z.isWall(ALL[i])) continue;
            if (z.marks(ALL[i]) < z.marks(ALL[best])) best = i;
        }
        if (z.marks(ALL[best]) >= 2) return -1;
        z.mark(ALL[best]);
        return best;
    }
}
