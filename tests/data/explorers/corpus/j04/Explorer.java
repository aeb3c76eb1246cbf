package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.*;

import static de.uniwue.gdp.labyrinth.model.Maze.Direction.*;

public class Explorer {
    record Point(int x, int y) {}

    public String exploreMaze(Maze maze) {
        var visited = new HashSet<Point>();
        var at = new Point(1, 1);
        var step = new Point(0, 1);
        outer:
        while (true) {
            visited.add(at);
            var exits = new ArrayList<>(List.of(AHEAD, RIGHT, LEFT));
            exits.removeIf(maze::isWall);
            var choice = exits.isEmpty() ? AHEAD : exits.get(0);
            if (exits.size() > 1 && !maze.isWall(BACK)) {
                boolean old = exits.stream().mapToInt(maze::marks).sum() > 0;
                maze.mark(BACK);
                exits.sort(Comparator.comparing(maze::marks));
                if (old && maze.marks(BACK) == 1) choice = BACK;
                else if (maze.marks(exits.get(0)) > 1) break outer;
                else choice = exits.get(0);
                maze.mark(choice);
            }
            maze.walk(choice);
            step = switch (choice) {
                case LEFT -> new Point(step.y, -step.x);
                case RIGHT -> new Point(-step.y, step.x);
                case BACK -> new Point(-step.x, -step.y);
                case AHEAD -> step;
            };
            at = new Point(at.x + step.x, at.y + step.y);
        }
        var out = new StringBuilder();
        for (int y = 0; y < maze.height(); y++, out.append('\n'))
            for (int x = 0; x < maze.width(); x++)
                out.append(visited.contains(new Point(x, y)) ? " " : "#");
        return out.toString();
    }
}
