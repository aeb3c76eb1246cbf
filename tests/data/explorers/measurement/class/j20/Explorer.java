package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.ArrayList;

public class Explorer {
    enum Compass { N, E, S, W }

    private Compass facing;
    private int row, col;
    private boolean[][] free;

    public String exploreMaze(Maze maze) {
        facing = Compass.S;
        row = 1;
        col = 1;
        free = new boolean[maze.height()][maze.width()];
        boolean done = false;
        while (!done) {
            free[row][col] = true;
            ArrayList<Direction> exits = new ArrayList<>();
            if (!maze.isWall(Direction.LEFT)) exits.add(Direction.LEFT);
            if (!maze.isWall(Direction.AHEAD)) exits.add(Direction.AHEAD);
            if (!maze.isWall(Direction.RIGHT)) exits.add(Direction.RIGHT);
            if (!maze.isWall(Direction.BACK)) exits.add(Direction.BACK);
            if (exits.size() >= 3) {
                boolean known = false;
                for (Direction d : exits) {
                    if (maze.marks(d) > 0) known = true;
                }
                maze.mark(Direction.BACK);
                boolean newWay = maze.marks(Direction.BACK) == 0;
                Direction next = exits.get(0);
                if (known && newWay) {
                    next = Direction.BACK;
                } else if (known) {
                    for (Direction d : exits) {
                        if (maze.marks(d) < maze.marks(next)) next = d;
                    }
                    done = maze.marks(next) > 1;
                }
                if (!done) {
                    maze.mark(next);
                    step(maze, next);
                }
            } else {
                step(maze, exits.get(0));
            }
        }
        StringBuilder sb = new StringBuilder();
        for (boolean[] line : free) {
            for (boolean b : line) {
                sb.append(b ? ' ' : '#');
            }
            sb.append('\n');
        }
        return sb.toString();
    }

    private void step(Maze maze, Direction d) {
        switch (d) {
            case LEFT:
                facing = Compass.values()[(facing.ordinal() + 3) % 4];
                break;
            case RIGHT:
                facing = Compass.values()[(facing.ordinal() + 1) % 4];
                break;
            case BACK:
                facing = Compass.values()[(facing.ordinal() + 2) % 4];
                break;
            default:
        }
        switch (facing) {
            case N:
                row--;
                break;
            case E:
                col++;
                break;
            case S:
                row++;
                break;
            case W:
                col--;
                break;
        }
        maze.walk(d);
    }
}
