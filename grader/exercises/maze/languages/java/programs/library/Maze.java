package de.uniwue.gdp.labyrinth.model;

/** The agent starts at (1, 1), facing south. / Start ist (1, 1), mit Blick nach Süden. */
public interface Maze {
    /** Relative to where the agent looks. / Relativ zur Blickrichtung. */
    enum Direction { LEFT, AHEAD, RIGHT, BACK }

    /** Columns, border included. / Spalten, samt Rand. */
    int width();

    /** Rows, border included. / Zeilen, samt Rand. */
    int height();

    /** Is that neighbour a wall? / Ist dieses Nachbarfeld eine Wand? */
    boolean isWall(Direction direction);

    /** Turn, then move one cell; IllegalArgumentException at a wall. / Drehen, dann ein Feld gehen. */
    void walk(Direction direction);

    /** Add a mark to that exit of this cell. / Diesen Ausgang des Feldes markieren. */
    void mark(Direction direction);

    /** How many marks that exit has. / Die Zahl der Markierungen an diesem Ausgang. */
    int marks(Direction direction);
}
