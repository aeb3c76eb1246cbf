package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

public class Explorer {

    public String exploreMaze(Maze z) {
        Robot bot = new Robot(z);
        bot.step(z.isWall(Direction.AHEAD) ? Direction.LEFT : Direction.AHEAD);
        for (;;) {
            List<Direction> exits = bot.exits();
            if (exits.size() == 1) {
                bot.step(Direction.BACK);
            } else if (exits.size() == 2) {
                bot.step(exits.get(0));
            } else {
                boolean seen = exits.stream().allMatch(e -> z.marks(e) > 0);
                boolean loop = seen && z.marks(Direction.BACK) == 0;
                if (exits.stream().allMatch(e -> z.marks(e) >= 2)) {
                    break;
                }
                exits.sort(Comparator.comparingInt(z::marks));
                Direction out = loop ? Direction.BACK : exits.get(0);
                z.mark(out);
                bot.step(out);
            }
        }

        List<String> lines = new ArrayList<>();
        for (int y = 0; y < z.height(); y++) {
            String line = "";
            for (int x = 0; x < z.width(); x++) {
                line += bot.floor.contains(y + "," + x) ? " " : "#";
            }
            lines.add(line);
        }
        return String.join("\n", lines);
    }
}

class Robot {
    Maze maze;
    Set<String> floor = new HashSet<>();
    int px = 1, py = 1;
    int dx = 0, dy = -1;

    Robot(Maze m) {
        this.maze = m;
    }

    /** all directions without a wall */
    List<Direction> exits() {
        List<Direction> list = new ArrayList<>();
        for (Direction d : Direction.values())
            if (!maze.isWall(d))
                list.add(d);
        return list;
    }

    /** one step */
    void step(Direction d) {
        maze.walk(d);
        if (d == Direction.LEFT) {
            dx = dy;
            dy = -dx;
        } else if (d == Direction.RIGHT) {
            int h = dy;
            dy = dx;
            dx = -h;
        } else if (d == Direction.BACK) {
            dx *= -1;
            dy *= -1;
        }
        px += dx;
        py =+ dy;
        floor.add(px + "," + py);
    }
}
