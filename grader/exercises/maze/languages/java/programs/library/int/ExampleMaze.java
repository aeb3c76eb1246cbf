package de.uniwue.gdp.labyrinth.examples;

import de.uniwue.gdp.labyrinth.model.Maze;

/** A maze of your own, row by row, '#' for wall. / Ein eigener Irrgarten, Zeile für Zeile. */
public class ExampleMaze implements Maze {
    private final Agent agent;

    public ExampleMaze(char[] cells, int width) {
        agent = new Agent(cells, width);
    }

    @Override public int width() { return agent.width(); }
    @Override public int height() { return agent.height(); }
    @Override public boolean isWall(int direction) { return agent.isWall(direction); }
    @Override public void walk(int direction) { agent.walk(direction); }
    @Override public void mark(int direction) { agent.mark(direction); }
    @Override public int marks(int direction) { return agent.marks(direction); }
}
