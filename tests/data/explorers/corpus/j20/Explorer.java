package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {

    public String exploreMaze(Maze z) {
        Cell[][] cells = new Cell[z.height()][z.width()];
        int i = 1, j = 1, look = 0;
        while (true) {
            if (cells[i][j] == null) cells[i][j] = new Cell(z);
            Direction d = cells[i][j].enter(z);
            if (d == null) break;
            z.walk(d);
            look = (look + 5 - d.ordinal()) % 4;
            switch (look) {
                case 0: i++; break;
                case 1: j++; break;
                case 2: i--; break;
                case 3: j--; break;
            }
        }
        String all = "";
        for (Cell[] line : cells) {
            for (Cell c : line) all += c == null ? "#" : " ";
            all += "\n";
        }
        return all;
    }
}

class Cell {
    int exits;
    int visits;

    Cell(Maze z) {
        for (Direction d : Direction.values()) if (!z.isWall(d)) exits++;
    }

    Direction enter(Maze z) {
        visits++;
        Direction best = null;
        for (Direction d : Direction.values()) {
            if (!z.isWall(d) && (best == null || z.marks(d) < z.marks(best))) best = d;
        }
        if (exits < 3) return best;
        if (visits > 1 && z.marks(Direction.BACK) == 0) best = Direction.BACK;
        if (z.marks(best) >= 2) return null;
        z.mark(best);
        return best;
    }
}
