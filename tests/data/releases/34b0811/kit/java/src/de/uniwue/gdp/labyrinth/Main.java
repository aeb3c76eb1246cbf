package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.examples.Examples;

/** Starte oder debugge das, um deinen Explorer in jedem Irrgarten des Kits zu testen. */
public class Main {
    public static void main(String[] args) {
        // Ein Irrgarten, mit all deinen Ausgaben: Check.main("tee");
        // Eine Karte zum Ansehen, ohne jeden Test:
        // System.out.println(new Explorer().exploreMaze(Examples.example01()));
        Check.main(args);
    }
}
