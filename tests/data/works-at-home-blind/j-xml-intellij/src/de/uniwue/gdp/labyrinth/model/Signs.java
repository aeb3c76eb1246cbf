package de.uniwue.gdp.labyrinth.model;

public class Signs {
    public static char wall;
}
