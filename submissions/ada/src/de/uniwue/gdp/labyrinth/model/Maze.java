package de.uniwue.gdp.labyrinth.model;

public interface Maze {
    enum Direction { LEFT, AHEAD, RIGHT, BACK }

    int width();
    int height();
    boolean isWall(Direction d);
    void walk(Direction d);
    void mark(Direction d);
    int marks(Direction d);
}
