package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

public class Explorer {
    record Cell(int x, int y) {}

    private final HashSet<Cell> floor = new HashSet<>();
    private Cell here = new Cell(1, 1);
    private String compass = "ESWN"; // left, ahead, right, back

    public String exploreMaze(Maze z) {
        boolean running = true;
        while (running) {
            floor.add(here);
            List<Direction> options = new ArrayList<>();
            for (Direction d : Direction.values()) {
                if (!z.isWall(d)) options.add(d);
            }
            if (options.size() <= 2) {
                move(z, options.get(0));
            } else {
                boolean seen = false;
                for (Direction d : options) seen |= z.marks(d) > 0;
                boolean turn = seen && z.marks(Direction.BACK) == 0;
                z.mark(Direction.BACK);
                options.sort((a, b) -> z.marks(a) - z.marks(b));
                Direction exit = turn ? Direction.BACK : options.get(0);
                running = z.marks(exit) < 2;
                if (running) {
                    z.mark(exit);
                    move(z, exit);
                }
            }
        }
        StringBuilder out = new StringBuilder();
        for (int y = 0; y < z.height(); y++) {
            for (int x = 0; x < z.width(); x++) out.append(floor.contains(new Cell(x, y)) ? " " : "#");
            out.append("\n");
        }
        return out.toString();
    }

    private void move(Maze z, Direction d) {
        int n = (d.ordinal() + 3) % 4;
        compass = compass.substring(n) + compass.substring(0, n);
        char c = compass.charAt(1);
        here = new Cell(here.x() + (c == 'E' ? 1 : c == 'W' ? -1 : 0), here.y() + (c == 'S' ? 1 : c == 'N' ? -1 : 0));
    }
}
