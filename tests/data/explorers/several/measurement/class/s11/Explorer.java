package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.ArrayList;
import java.util.List;

public class Explorer {

    enum Compass { NORTH, EAST, SOUTH, WEST }

    private Maze maze;
    private boolean[][] free;
    private Compass facing = Compass.SOUTH;
    private int col = 0, row = 0;

    public String exploreMaze(Maze z)
    {
        maze = z;
        free = new boolean[z.height()][z.width()];
        Maze.Direction next = decide();
        while (next != null)
        {
            move(next);
            next = decide();
        }
        return draw();
    }

    private Maze.Direction decide()
    {
        List<Maze.Direction> ways = new ArrayList<>();
        if (!maze.isWall(Maze.Direction.RIGHT)) ways.add(Maze.Direction.RIGHT);
        if (!maze.isWall(Maze.Direction.AHEAD)) ways.add(Maze.Direction.AHEAD);
        if (!maze.isWall(Maze.Direction.LEFT)) ways.add(Maze.Direction.LEFT);

        if (ways.size() == 1 || (col == 1 && row == 1)) return ways.get(0);

        boolean known = false;
        for (Maze.Direction w : ways)
        {
            if (maze.marks(w) > 0) known = true;
        }
        maze.mark(Maze.Direction.BACK);
        if (known && maze.marks(Maze.Direction.BACK) == 1)
        {
            return Maze.Direction.BACK;
        }
        ways.add(Maze.Direction.BACK);
        Maze.Direction best = ways.get(0);
        for (Maze.Direction w : ways)
        {
            if (maze.marks(w) < maze.marks(best)) best = w;
        }
        if (maze.marks(best) >= 1) return null;
        maze.mark(best);
        return best;
    }

    private void move(Maze.Direction d)
    {
        maze.walk(d);
        facing = turn(facing, d);
        if (facing == Compass.NORTH) row -= 1;
        else if (facing == Compass.SOUTH) row += 1;
        else if (facing == Compass.EAST) col += 1;
        else col -= 1;
        free[col][row] = true;
    }

    private Compass turn(Compass c, Maze.Direction d)
    {
        int n = c.ordinal();
        switch (d)
        {
            case RIGHT -> n += 1;
            case BACK -> n += 2;
            case LEFT -> n += 3;
            default -> { }
        }
        return Compass.values()[n % 4];
    }

    private String draw()
    {
        StringBuilder sb = new StringBuilder();
        for (int r = 0; r < maze.height(); r++)
        {
            for (int c = 0; c < maze.width(); c++)
            {
                sb.append(free[c][r] ? ' ' : '#');
            }
            sb.append('\n');
        }
        return sb.toString();
    }
}
