package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    /** Erkundet den Irrgarten und liefert seine Karte: # ist Wand, ein Leerzeichen ist frei. */
    public String exploreMaze(Maze z) {
        // Eine erste Frage an den Irrgarten: z.isWall(Direction.LEFT)
        throw new UnsupportedOperationException("TODO: schreibe hier deinen Code");
    }
}
