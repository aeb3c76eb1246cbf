package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.lang.annotation.*;

public interface Strategy {
    @Retention(RetentionPolicy.RUNTIME) @interface Named { String value(); }

    String solve(Maze z);
}
