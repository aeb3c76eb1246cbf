package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    public String exploreMaze(Maze z) {
        String map = "";
        int steps = 0
        while (steps < z.width() * z.height()) {
            if (!z.isWall(Maze.Direction.AHEAD)) {
                z.walk(Maze.Direction.AHEAD);
                map += " ";
            } else {
                // TODO junctions, ran out of time
                map += "#";
            }
            steps++;
        }
        return map;
    }
}
