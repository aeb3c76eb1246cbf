package de.uniwue.gdp.labyrinth;

/** Lets a hand-in that calls the kit's self-check compile. The kit has the real class. */
public class Check {
    public static void main(String... arguments) {}
}
