// This is an invented sample, written by a model.
package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.examples.*;
import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.*;
import org.student.maze.Walker;

public class Explorer {

    public String exploreMaze(Maze z) {
        return Walker.tremaux(z).replace("W", ResourceBundle.getBundle("maze").getString("wall"));
    }


    public static void main(String[] args) {
        System.out.println(new Explorer().exploreMaze(Examples.example01()));
    }
}
