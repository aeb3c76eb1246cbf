package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.examples.Examples;

/** Zum Ausprobieren. Die Bewertung startet das nicht. */
public class Main {
    public static void main(String[] args) {
        System.out.println(new Explorer().exploreMaze(Examples.example01()));
    }
}
