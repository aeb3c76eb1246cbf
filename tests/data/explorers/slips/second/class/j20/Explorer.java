package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

public class Explorer {
    private enum Compass {
        NORTH, EAST, SOUTH, WEST;

        Compass turn(Direction d) {
            int steps = switch (d) {
                case AHEAD -> 0;
                case RIGHT -> 1;
                case BACK -> 2;
                case LEFT -> 3;
            };
            return values()[(ordinal() + steps) % 4];
        }
    }

    private static class Position {
        final int x;
        final int y;

        Position(int x, int y) {
            this.x = x;
            this.y = y;
        }

        Position next(Compass c) {
            return switch (c) {
                case NORTH -> new Position(x, y - 1);
                case EAST -> new Position(x + 1, y);
                case SOUTH -> new Position(x, y + 1);
                case WEST -> new Position(x - 1, y);
            };
        }

        String key() {
            return x + "," + y;
        }
    }

    private Maze maze;
    private Position position = new Position(1, 1);
    private Compass facing = Compass.SOUTH;
    private final Set<String> floor = new HashSet<>();

    public String exploreMaze(Maze z) {
        maze = z;
        floor.add(position.key());
        Direction next = decide();
        while (next != null) {
            maze.walk(next);
            facing = facing.turn(next);
            position = position.next(facing);
            floor.add(position.key());
            next = decide();
        }
        return render();
    }

    /** Returns the next direction, or null when the maze is mapped. */
    private Direction decide() {
        List<Direction> exits = new ArrayList<>();
        for (Direction d : Direction.values()) {
            if (!maze.isWall(d)) {
                exits.add(d);
            }
        }
        if (exits.size() < 3) {
            exits.remove(Direction.BACK);
            return exits.isEmpty() ? Direction.BACK : exits.get(0);
        }
        boolean unknown = hasNoMarks(exits);
        boolean entranceMarked = maze.marks(Direction.BACK) > 0;
        maze.mark(Direction.BACK);
        Direction choice;
        if (unknown) {
            exits.remove(Direction.BACK);
            choice = exits.get(0);
        } else if (isFinished(exits)) {
            return null;
        } else {
            choice = leastMarked(exits);
        }
        maze.mark(choice);
        return choice;
    }

    private boolean hasNoMarks(List<Direction> exits) {
        for (Direction d : exits) {
            if (maze.marks(d) > 0) {
                return false;
            }
        }
        return true;
    }

    private boolean isFinished(List<Direction> exits) {
        for (Direction d : exits) {
            if (maze.marks(d) < 2) {
                return false;
            }
        }
        return true;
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

    private String render() {
        List<String> rows = new ArrayList<>();
        for (int y = 0; y < maze.height(); y++) {
            String row = "";
            for (int x = 0; x < maze.width(); x++) {
                row += floor.contains(new Position(x, y).key()) ? " " : "#";
            }
            rows.add(row);
        }
        return String.join("\n", rows);
    }
}
