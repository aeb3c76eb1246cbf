package de.uniwue.gdp.labyrinth.examples;

/** The workings of ExampleMaze. Directions count from LEFT, headings clockwise from north. */
final class Agent {
    private static final String[] NAMES = {"LEFT", "AHEAD", "RIGHT", "BACK"};

    private final char[] cells;
    /** The grader sets the property, whose first cell is a wall. A kit has the course's here. */
    private final char wall = System.getProperty("labyrinth.example01", "#").charAt(0);
    private final int width;
    private final int[] steps;
    private final int[] marks;
    private int place;
    private int heading = 2;
    private boolean walked;

    Agent(char[] cells, int width) {
        this.cells = cells.clone();
        this.width = width;
        steps = new int[] {-width, 1, width, -1};
        marks = new int[4 * cells.length];
        place = width + 1;
    }

    int width() {
        return width;
    }

    int height() {
        return cells.length / width;
    }

    boolean isWall(int direction) {
        return cells[place + steps[towards(direction)]] == wall;
    }

    void walk(int direction) {
        if (!walked) {  // Lets the grader notice an Explorer that explores the wrong maze.
            walked = true;
            System.setProperty("labyrinth.walked", "true");
        }
        if (isWall(direction)) {
            throw new IllegalArgumentException(
                    "cannot walk " + NAMES[direction & 3] + ": there is a wall");
        }
        heading = towards(direction);
        place += steps[heading];
    }

    void mark(int direction) {
        marks[4 * place + towards(direction)]++;
    }

    int marks(int direction) {
        return marks[4 * place + towards(direction)];
    }

    private int towards(int direction) {
        return (heading + direction - 1) & 3;
    }
}
