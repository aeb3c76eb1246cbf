package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

public class Explorer {
    private int px = 1, py = 1, dx = 0, dy = 1;
    private char[][] grid;

    public String exploreMaze(Maze z) {
        grid = new char[z.height()][z.width()];
        for (char[] row : grid) Arrays.fill(row, '#');
        Direction next;
        while ((next = decide(z)) != null) {
            z.walk(next);
            track(next);
        }
        StringBuilder sb = new StringBuilder();
        for (char[] row : grid) {
            sb.append(row);
            sb.append('\n');
        }
        return sb.toString();
    }

    private Direction decide(Maze z) {
        grid[py][px] = ' ';
        List<Direction> exits = new ArrayList<>();
        for (Direction d : Direction.values()) {
            if (!z.isWall(d)) exits.add(d);
        }
        if (exits.size() < 3) return exits.get(0);
        boolean fresh = exits.stream().allMatch(d -> z.marks(d) == 0);
        z.mark(Direction.BACK);
        Direction choice;
        if (fresh) {
            choice = exits.get(0);
        } else if (z.marks(Direction.BACK) == 1) {
            choice = Direction.BACK;
        } else if (exits.stream().allMatch(d -> z.marks(d) > 1)) {
            return null;
        } else {
            choice = Collections.min(exits, Comparator.comparingInt(z::marks));
        }
        z.mark(choice);
        return choice;
    }

    private void track(Direction d) {
        switch (d) {
            case LEFT:
                dx = dy;
                dy = -dx;
                break;
            case RIGHT:
                dx = -dy;
                dy = dx;
                break;
            case BACK:
                dx = -dx;
                dy = -dy;
                break;
            default:
        }
        px += dx;
        py += dy;
    }
}
