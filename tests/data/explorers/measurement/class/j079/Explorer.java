package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

import java.util.ArrayList;

public class Explorer {
    private static final int NORTH = 0;
    private static final int WEST = 1;
    private static final int SOUTH = 2;
    private static final int EAST = 3;

    private Maze maze;
    private boolean[] cells;
    private int index;
    private int orientation;

    public String exploreMaze(Maze z) {
        maze = z;
        cells = new boolean[z.width() * z.height()];
        index = z.width() + 1;
        orientation = SOUTH;
        cells[index] = true;
        boolean done = false;
        while (!done) {
            followCorridor();
            done = handleJunction();
        }
        String map = "";
        for (int i = 0; i < cells.length; i++) {
            map += cells[i] ? ' ' : '#';
            if ((i + 1) % z.width() == 0) {
                map += '\n';
            }
        }
        return map;
    }

    private ArrayList<Direction> options() {
        ArrayList<Direction> list = new ArrayList<>();
        if (!maze.isWall(Direction.LEFT)) {
            list.add(Direction.LEFT);
        }
        if (!maze.isWall(Direction.RIGHT)) {
            list.add(Direction.RIGHT);
        }
        if (!maze.isWall(Direction.AHEAD)) {
            list.add(Direction.AHEAD);
        }
        if (!maze.isWall(Direction.BACK)) {
            list.add(Direction.BACK);
        }
        return list;
    }

    private void followCorridor() {
        while (options().size() < 3) {
            step(options().get(0));
        }
    }

    // returns true when everything is explored
    private boolean handleJunction() {
        int before = 0;
        for (Direction d : options()) {
            before += maze.marks(d);
        }
        int entrance = maze.marks(Direction.BACK);
        maze.mark(Direction.BACK);
        if (before == 0) {
            Direction any = options().get(0);
            maze.mark(any);
            step(any);
            return false;
        }
        if (entrance == 0) {
            step(Direction.BACK);
            return false;
        }
        Direction best = Direction.BACK;
        for (Direction d : options()) {
            if (maze.marks(d) < maze.marks(best)) {
                best = d;
            }
        }
        if (maze.marks(best) >= 2) {
            return true;
        }
        maze.mark(best);
        step(best);
        return false;
    }

    private void step(Direction d) {
        maze.walk(d);
        if (d == Direction.LEFT) {
            orientation += 1;
        } else if (d == Direction.BACK) {
            orientation += 2;
        } else if (d == Direction.RIGHT) {
            orientation += 3;
        }
        orientation %= 4;
        if (orientation == NORTH) {
            index -= maze.width();
        } else if (orientation == SOUTH) {
            index += maze.width();
        } else if (orientation == WEST) {
            index--;
        } else if (orientation == EAST) {
            index++;
        }
        cells[index] = true;
    }
}
