package de.uniwue.gdp.labyrinth;

public class Explorer {
    // first try, unfinished
}
