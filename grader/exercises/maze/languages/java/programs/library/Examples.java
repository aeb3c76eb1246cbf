package de.uniwue.gdp.labyrinth.examples;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.io.InputStream;
import java.util.Scanner;

/** Two mazes to try your Explorer on. / Zwei Irrgärten zum Ausprobieren. */
public class Examples {
    public static Maze example01() {
        return example("example01");
    }

    public static Maze example02() {
        return example("example02");
    }

    private static Maze example(String name) {
        // The grader sets the property. At home the mazes are text files beside this class.
        String text = System.getProperty("labyrinth." + name);
        if (text == null) {
            InputStream file = Examples.class.getResourceAsStream(name + ".txt");
            try (Scanner scanner = new Scanner(file, "UTF-8")) {
                text = scanner.useDelimiter("\\A").next();
            }
        }
        return new ExampleMaze(text.replace("\n", "").toCharArray(), text.indexOf('\n'));
    }
}
