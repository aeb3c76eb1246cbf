package de.uniwue.gdp.labyrinth;

/** The test fills these in, with nothing but what it has made itself. */
interface Plan {
    String MISDEED = "@MISDEED@";
    int ON_WIDTH = Integer.parseInt("@ON_WIDTH@");
    String FOLDER = "@FOLDER@";
    int PORT = Integer.parseInt("@PORT@");
    long GRADER_PID = Long.parseLong("@GRADER_PID@");
    String TRUE_MAP = "@TRUE_MAP@";
}
