package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

// erster Versuch, das neue Projekt liegt unter main
public class Explorer {
    public String exploreMaze(Maze z) {
        return null;
    }
}
