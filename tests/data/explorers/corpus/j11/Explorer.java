package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {

    public String exploreMaze(Maze z) {
        String maze = "";
        int besucht = 0;
        int felder = (z.width() - 2) * (z.height() - 2);
        while (besucht < felder) {
            boolean links = z.isWall(Maze.Direction.LEFT);
            boolean rechts = z.isWall(Maze.Direction.RIGHT);
            boolean vorne = z.isWall(Maze.Direction.AHEAD);
            boolean hinten = z.isWall(Maze.Direction.BACK);
            // Gang
            if (links && rechts && !vorne && !hinten) {
                z.walk(Maze.Direction.AHEAD);
                maze += " ";
                besucht++;
            }
            // Platz
            if (!links && !rechts && !hinten) {
                z.mark(Maze.Direction.BACK);
                z.walk(Maze.Direction.LEFT);
                maze += " ";
                besucht++;
            }
        }
        return maze;
    }
}
