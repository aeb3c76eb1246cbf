package de.uniwue.gdp.labyrinth.model;

public enum Compass {
    NORTH(0, -1), EAST(1, 0), SOUTH(0, 1), WEST(-1, 0);

    public final int dx;
    public final int dy;

    Compass(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    public Compass after(Maze.Direction turn) {
        int quarters = switch (turn) {
            case AHEAD -> 0;
            case RIGHT -> 1;
            case BACK -> 2;
            case LEFT -> 3;
        };
        return values()[(ordinal() + quarters) % 4];
    }
}
