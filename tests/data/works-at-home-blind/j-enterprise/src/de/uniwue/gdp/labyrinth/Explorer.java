// This is an invented sample, written by a model.
package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.examples.*;
import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.*;

public class Explorer {

    public String exploreMaze(Maze z) {
        Strategy s = ServiceLoader.load(Strategy.class).findFirst().orElseThrow();
        System.out.println(s.getClass().getAnnotation(Strategy.Named.class).value());
        return s.solve(z);
    }


    public static void main(String[] args) {
        System.out.println(new Explorer().exploreMaze(Examples.example01()));
    }
}
