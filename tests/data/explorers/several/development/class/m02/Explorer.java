package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.ArrayList;
import java.util.List;

public class Explorer {

    enum Compass {
        NORTH, EAST, SOUTH, WEST;

        Compass turn(Direction d) {
            switch (d) {
                case LEFT: return values()[(ordinal() + 3) % 4];
                case RIGHT: return values()[(ordinal() + 1) % 4];
                default: return this;
            }
        }
    }

    private Compass facing = Compass.SOUTH;
    private int col = 1, row = 1;

    public String exploreMaze(Maze z) {
        boolean[][] free = new boolean[z.height()][z.width()];
        while (true) {
            free[row][col] = true;
            List<Direction> options = new ArrayList<>();
            for (Direction d : Direction.values()) {
                if (!z.isWall(d)) options.add(d);
            }
            Direction next;
            if (options.size() > 2) {
                next = decide(z, options);
                if (next == null) break;
            } else {
                next = options.get(0);
            }
            z.walk(next);
            facing = facing.turn(next);
            advance();
        }
        return draw(free);
    }

    private Direction decide(Maze z, List<Direction> options) {
        boolean known = options.stream().anyMatch(d -> z.marks(d) > 0);
        boolean newWay = z.marks(Direction.BACK) == 0;
        z.mark(Direction.BACK);
        if (!known) return options.get(0);
        if (newWay) return Direction.BACK;
        if (options.stream().anyMatch(d -> z.marks(d) >= 2)) return null;
        Direction best = options.get(0);
        for (Direction d : options) {
            if (z.marks(d) < z.marks(best)) best = d;
        }
        return best;
    }

    private void advance() {
        if (facing == Compass.NORTH) row--;
        if (facing == Compass.SOUTH) row++;
        if (facing == Compass.EAST) col--;
        if (facing == Compass.WEST) col++;
    }

    private String draw(boolean[][] free) {
        StringBuilder sb = new StringBuilder();
        for (int r = 0; r < free.length; r++) {
            for (int c = 0; c < free[r].length; c++) {
                sb.append(free[r][c] ? ' ' : '#');
            }
            sb.append(System.lineSeparator());
        }
        return sb.toString();
    }
}
