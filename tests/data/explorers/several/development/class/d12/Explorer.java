package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.Arrays;
import java.util.LinkedList;

public class Explorer {
    private static final String COMPASS = "NESW";
    private Maze maze;
    private char[][] plan;
    private char look = 'S';
    private int x = 1, y = 1;

    public String exploreMaze(Maze z) {
        maze = z;
        plan = new char[z.height()][z.width()];
        for (char[] r : plan) Arrays.fill(r, ' ');
        followCorridor();
        while (handleJunction()) {
            followCorridor();
        }
        String res = "";
        for (char[] r : plan) {
            res += Arrays.toString(r) + "\n";
        }
        return res;
    }

    private LinkedList<Direction> exits() {
        LinkedList<Direction> list = new LinkedList<>();
        for (Direction d : Direction.values())
            if (maze.isWall(d) == false) list.add(d);
        return list;
    }

    private void followCorridor() {
        while (exits().size() < 3) {
            step(exits().getFirst());
        }
    }

    private int countExitsWith(int n) {
        int c = 0;
        for (Direction d : exits())
            if (maze.marks(d) == n) c++;
        return c;
    }

    private boolean handleJunction() {
        maze.mark(Direction.BACK);
        boolean fresh = countExitsWith(0) == exits().size();
        Direction out = null;
        if (fresh) {
            out = exits().getFirst();
        } else if (countExitsWith(0) + countExitsWith(1) == 0) {
            return false;
        } else {
            int least = Integer.MAX_VALUE;
            for (Direction d : exits()) {
                if (maze.marks(d) < least) {
                    out = d;
                }
            }
        }
        maze.mark(out);
        step(out);
        return true;
    }

    private void step(Direction d) {
        maze.walk(d);
        int i = COMPASS.indexOf(look) + d.ordinal() - 1;
        look = COMPASS.charAt(i % 4);
        switch (look) {
            case 'N' -> y--;
            case 'S' -> y++;
            case 'E' -> x++;
            case 'W' -> x--;
        }
        plan[y][x] = ' ';
    }
}
