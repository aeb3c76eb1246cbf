package de.uniwue.gdp.labyrinth.model;

public interface Maze {
    class Direction {
        public static final int LEFT = 0;
        public static final int AHEAD = 1;
        public static final int RIGHT = 2;
        public static final int BACK = 3;
    }

    int width();
    int height();
    boolean isWall(int direction);
    void walk(int direction);
    void mark(int direction);
    int marks(int direction);
}
