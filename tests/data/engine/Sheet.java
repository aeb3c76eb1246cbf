package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.*;

/** The sheet's method. sheet.py is the same algorithm. */
public class Explorer {
    static final int SEED = 0;
    int state;
    // MEMBERS

    public String exploreMaze(Maze maze) {
        // BEFORE
        state = SEED;
        char[][] rows = new char[maze.height()][maze.width()];
        for (char[] row : rows) Arrays.fill(row, '#');
        int x = 1, y = 1, heading = 2;
        while (true) {
            rows[y][x] = ' ';
            // STEP
            int turn = choose(maze);
            if (turn < 0) break;
            maze.walk(way(turn));
            heading = (heading + turn + 3) % 4;
            x += new int[] {0, 1, 0, -1}[heading];
            y += new int[] {-1, 0, 1, 0}[heading];
        }
        StringJoiner map = new StringJoiner("\n");
        for (char[] row : rows) map.add(new String(row));
        return map.toString();
    }

    int choose(Maze maze) {
        List<Integer> exits = new ArrayList<>(), onward = new ArrayList<>();
        for (int d = 0; d < 4; d++) if (!maze.isWall(way(d))) exits.add(d);
        for (int d : exits) if (d != 3) onward.add(d);
        if (exits.size() < 3) return onward.isEmpty() ? 3 : pick(onward);
        boolean isNew = true, cameByNewPath = maze.marks(way(3)) == 0;
        for (int d : exits) isNew &= maze.marks(way(d)) == 0;
        maze.mark(way(3));
        int fewest = Integer.MAX_VALUE;
        for (int d : exits) fewest = Math.min(fewest, maze.marks(way(d)));
        List<Integer> least = new ArrayList<>();
        for (int d : exits) if (maze.marks(way(d)) == fewest) least.add(d);
        if (!isNew && !cameByNewPath && fewest >= 2) return -1;
        int turn = isNew ? pick(onward) : cameByNewPath ? 3 : pick(least);
        maze.mark(way(turn));
        return turn;
    }

    int pick(List<Integer> options) {
        state = (state * 75 + 74) % 65537;
        return options.get(state % options.size());
    }

    static Maze.Direction way(int number) { return Maze.Direction.values()[number]; }
}
