package de.uniwue.gdp.labyrinth.examples;

import de.uniwue.gdp.labyrinth.model.Maze;

/** A maze of your own, row by row, as on the sheet. / Ein eigener Irrgarten, Zeile für Zeile. */
public class ExampleMaze implements Maze {
    private final Agent agent;

    public ExampleMaze(char[] cells, int width) {
        agent = new Agent(cells, width);
    }

    @Override public int width() { return agent.width(); }
    @Override public int height() { return agent.height(); }
    @Override public boolean isWall(Direction direction) { return agent.isWall(direction.ordinal()); }
    @Override public void walk(Direction direction) { agent.walk(direction.ordinal()); }
    @Override public void mark(Direction direction) { agent.mark(direction.ordinal()); }
    @Override public int marks(Direction direction) { return agent.marks(direction.ordinal()); }
}
