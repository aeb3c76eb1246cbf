package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

public class Explorer {

    enum Compass {
        NORTH, EAST, SOUTH, WEST;

        Compass clockwise() {
            return values()[(ordinal() + 1) % 4];
        }
    }

    record Cell(int x, int y) {
    }

    private Maze maze;
    private Compass heading = Compass.SOUTH;
    private Cell here = new Cell(1, 1);
    private final Set<Cell> floor = new HashSet<>();

    public String exploreMaze(Maze z) {
        this.maze = z;
        floor.add(here);
        while (true) {
            List<Direction> exits = exits();
            if (exits.size() < 3) {
                move(exits.get(0));
                continue;
            }
            boolean known = hasMarks(exits);
            boolean newPath = maze.marks(Direction.BACK) == 0;
            maze.mark(Direction.BACK);
            Direction choice;
            if (!known) {
                choice = exits.get(0);
            } else if (newPath) {
                choice = Direction.BACK;
            } else if (isFinished(exits)) {
                return render();
            } else {
                choice = leastMarked(exits);
            }
            maze.mark(choice);
            move(choice);
        }
    }

    /** All open sides, BACK comes last. */
    private List<Direction> exits() {
        List<Direction> result = new ArrayList<>();
        for (Direction d : List.of(Direction.RIGHT, Direction.AHEAD, Direction.LEFT, Direction.BACK)) {
            if (!maze.isWall(d)) {
                result.add(d);
            }
        }
        return result;
    }

    private boolean hasMarks(List<Direction> exits) {
        for (Direction d : exits) {
            if (maze.marks(d) > 0) {
                return true;
            }
        }
        return false;
    }

    private boolean isFinished(List<Direction> exits) {
        for (Direction d : exits) {
            if (maze.marks(d) >= 2) {
                return true;
            }
        }
        return false;
    }

    private Direction leastMarked(List<Direction> exits) {
        Direction best = exits.get(0);
        for (Direction d : exits) {
            if (maze.marks(d) < maze.marks(best)) {
                best = d;
            }
        }
        return best;
    }

    private void move(Direction d) {
        switch (d) {
            case LEFT:
                heading = heading.clockwise().clockwise().clockwise();
                break;
            case RIGHT:
                heading = heading.clockwise();
                break;
            case BACK:
                heading = heading.clockwise().clockwise();
                break;
            default:
                break;
        }
        switch (heading) {
            case NORTH:
                here = new Cell(here.x(), here.y() - 1);
                break;
            case EAST:
                here = new Cell(here.x() + 1, here.y());
                break;
            case SOUTH:
                here = new Cell(here.x(), here.y() + 1);
                break;
            case WEST:
                here = new Cell(here.x() - 1, here.y());
                break;
        }
        maze.walk(d);
        floor.add(here);
    }

    private String render() {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < maze.height(); row++) {
            for (int column = 0; column < maze.width(); column++) {
                text.append(floor.contains(new Cell(column, row)) ? " " : "#");
            }
            text.append(System.lineSeparator());
        }
        return text.toString();
    }
}
