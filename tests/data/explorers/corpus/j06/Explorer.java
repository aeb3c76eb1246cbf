package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.BitSet;

public class Explorer {
    private static final int NORTH = 0, EAST = 1, SOUTH = 2, WEST = 3;
    private int orientation = SOUTH;
    private int col = 1, row = 1;

    private void updatePosition(Direction d) {
        if (d == Direction.LEFT) {
            orientation = (orientation - 1) % 4;
        } else if (d == Direction.RIGHT) {
            orientation = (orientation + 1) % 4;
        } else if (d == Direction.BACK) {
            orientation = (orientation + 2) % 4;
        }
        if (orientation == NORTH) row -= 1;
        else if (orientation == EAST) col += 1;
        else if (orientation == SOUTH) row += 1;
        else if (orientation == WEST) col -= 1;
    }

    private Direction find(Maze z, int maxMarks) {
        for (Direction d : Direction.values()) {
            if (!z.isWall(d) && z.marks(d) <= maxMarks) return d;
        }
        return null;
    }

    private int count(Maze z, boolean onlyMarked) {
        int n = 0;
        for (Direction d : Direction.values()) {
            if (!z.isWall(d) && (!onlyMarked || z.marks(d) > 0)) n++;
        }
        return n;
    }

    public String exploreMaze(Maze z) {
        BitSet open = new BitSet();
        for (;;) {
            open.set(row * z.width() + col);
            Direction d = find(z, 0);
            if (count(z, false) >= 3) {
                boolean turn = count(z, true) > 0 && z.marks(Direction.BACK) == 0;
                z.mark(Direction.BACK);
                if (turn) d = Direction.BACK;
                if (d == null) d = find(z, 1);
                if (d == null) break;
                z.mark(d);
            }
            z.walk(d);
            updatePosition(d);
        }
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < z.width() * z.height(); i++) {
            if (i > 0 && i % z.width() == 0) sb.append("\n");
            sb.append(open.get(i) ? ' ' : '#');
        }
        return sb.toString();
    }
}
