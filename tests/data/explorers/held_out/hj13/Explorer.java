package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    private static final int NORTH = 0, EAST = 1, SOUTH = 2, WEST = 3;
    private int orientation = SOUTH;
    private int[] pos = {1, 1};
    private java.util.Set<Integer> open = new java.util.TreeSet<>();

    public String exploreMaze(Maze z) {
        open.add(z.width() + 1);
        for (int d = decide(z); d < 4; d = decide(z)) {
            z.walk(d);
            if (d == Maze.Direction.LEFT) orientation = (orientation - 1) % 4;
            else if (d == Maze.Direction.RIGHT) orientation = (orientation + 1) % 4;
            else if (d == Maze.Direction.BACK) orientation = (orientation + 2) % 4;
            switch (orientation) {
                case NORTH: pos[1]--; break;
                case EAST: pos[0]++; break;
                case SOUTH: pos[1]++; break;
                case WEST: pos[0]--; break;
            }
            open.add(pos[1] * z.width() + pos[0]);
        }
        StringBuilder result = new StringBuilder();
        for (int n = 0; n < z.width() * z.height(); n++) {
            if (n > 0 && n % z.width() == 0) result.append("\n");
            result.append(open.contains(n) ? " " : "#");
        }
        return result.toString();
    }

    // returns 4 when we are finished
    private int decide(Maze z) {
        int[] cost = new int[4];
        int ways = 0, sum = 0, best = 0;
        for (int d = 0; d < 4; d++) {
            cost[d] = z.isWall(d) ? 50 : z.marks(d);
            if (cost[d] < 50) { ways++; sum += cost[d]; }
            if (cost[d] < cost[best]) best = d;
        }
        if (ways < 3) return best;
        z.mark(3);
        if (sum > 0 && cost[3] == 0) best = 3;
        if (z.marks(best) >= 2) return 4;
        z.mark(best);
        return best;
    }
}
