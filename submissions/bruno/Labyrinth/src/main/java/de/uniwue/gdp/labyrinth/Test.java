package de.uniwue.gdp.labyrinth;

public class Test {
    public static void main(String[] args) {
        Maze m = Examples.beispiel1()
        System.out.println(Explorer.erkunde(m));
    }
}
