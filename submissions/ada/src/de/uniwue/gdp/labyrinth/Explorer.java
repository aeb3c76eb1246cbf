package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Compass;
import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Maps a maze with the method from the sheet. */
public class Explorer {

    public String exploreMaze(Maze z) {
        char[][] plan = new char[z.height()][z.width()];
        for (char[] row : plan) {
            Arrays.fill(row, '#');
        }
        Compass facing = Compass.SOUTH;
        int column = 1;
        int row = 1;
        plan[row][column] = ' ';

        for (Optional<Direction> next = decide(z); next.isPresent(); next = decide(z)) {
            z.walk(next.get());
            facing = facing.after(next.get());
            column += facing.dx;
            row += facing.dy;
            plan[row][column] = ' ';
        }
        return Arrays.stream(plan).map(String::new).collect(Collectors.joining("\n"));
    }

    /** The way to go from here, or nothing once the maze is mapped. */
    private Optional<Direction> decide(Maze z) {
        List<Direction> exits = Arrays.stream(Direction.values()).filter(d -> !z.isWall(d)).toList();
        if (exits.size() < 3) {
            // BACK is the last constant, so it is only first in a dead end.
            return Optional.of(exits.get(0));
        }
        boolean known = exits.stream().anyMatch(d -> z.marks(d) > 0);
        boolean newPath = z.marks(Direction.BACK) == 0;
        z.mark(Direction.BACK);

        Direction choice = known && newPath
                ? Direction.BACK
                : exits.stream().min(Comparator.comparingInt(z::marks)).orElseThrow();
        if (z.marks(choice) >= 2) {
            return Optional.empty();
        }
        z.mark(choice);
        return Optional.of(choice);
    }
}
