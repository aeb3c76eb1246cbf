package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.EnumMap;
import java.util.Map;

public class Explorer {

    /** Position and viewing direction of the agent. */
    private static class Agent {
        int x = 1;
        int y = 1;
        int degrees = 270;

        int xTowards(Direction d) {
            return x + (int) Math.round(Math.cos(angle(d)));
        }

        int yTowards(Direction d) {
            return y - (int) Math.round(Math.sin(angle(d)));
        }

        double angle(Direction d) {
            return Math.toRadians(degrees + 90 - 90 * d.ordinal());
        }

        void move(Direction d) {
            x = xTowards(d);
            y = yTowards(d);
            degrees = (degrees + 90 - 90 * d.ordinal()) % 360;
        }
    }

    public String exploreMaze(Maze z) {
        final char[][] result = new char[z.height()][z.width()];
        final Agent agent = new Agent();
        Direction way;
        do {
            Map<Direction, Integer> exits = new EnumMap<>(Direction.class);
            for (Direction d : Direction.values()) {
                result[agent.yTowards(d)][agent.xTowards(d)] = z.isWall(d) ? '#' : ' ';
                if (!z.isWall(d)) {
                    exits.put(d, z.marks(d));
                }
            }
            way = exits.size() > 2 ? junction(z, exits) : exits.keySet().iterator().next();
            if (way != null) {
                z.walk(way);
                agent.move(way);
            }
        } while (way != null);

        StringBuilder builder = new StringBuilder();
        for (char[] line : result) {
            builder.append(line).append(System.lineSeparator());
        }
        return builder.toString();
    }

    private Direction junction(Maze z, Map<Direction, Integer> exits) {
        z.mark(Direction.BACK);
        Direction way = Direction.BACK;
        if (exits.get(way) > 0 || exits.values().stream().allMatch(n -> n == 0)) {
            exits.merge(way, 1, Integer::sum);
            way = exits.entrySet().stream().min(Map.Entry.comparingByValue()).get().getKey();
            if (exits.get(way) >= 2) {
                return null;
            }
        }
        z.mark(way);
        return way;
    }
}
