package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Stack;

public class Explorer {
    // up, right, down, left
    int[][] steps = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    Direction[] turns = {Direction.AHEAD, Direction.RIGHT, Direction.BACK, Direction.LEFT};
    ArrayList<int[]> visited = new ArrayList<>();

    public String exploreMaze(Maze z) {
        int[] me = {1, 1, 2}; // x, y, heading
        Stack<Integer> trail = new Stack<>();
        visited.add(new int[]{1, 1});
        boolean running = true;
        while (running) {
            int turn = findNew(z, me);
            if (turn != -1) {
                go(z, me, turn);
                trail.push(me[2]);
                visited.add(new int[]{me[0], me[1]});
            } else if (trail.size() == 0) {
                running = false;
            } else {
                int came = trail.pop();
                go(z, me, 2);
            }
        }
        return print(z.width(), z.height());
    }

    int findNew(Maze z, int[] me) {
        for (int t = 0; t < 4; t++) {
            int[] step = steps[(me[2] + t) % 4];
            int[] target = {me[0] + step[0], me[1] + step[1]};
            if (!z.isWall(turns[t]) && !wasThere(target)) {
                return t;
            }
        }
        return -1;
    }

    boolean wasThere(int[] target) {
        for (int[] p : visited) {
            if (Arrays.equals(p, target)) {
                return true;
            }
        }
        return false;
    }

    void go(Maze z, int[] me, int turn) {
        z.walk(turns[turn]);
        me[2] = (me[2] + turn) % 4;
        me[0] += steps[me[2]][0];
        me[1] += steps[me[2]][1];
    }

    String print(int width, int height) {
        String line = "#".repeat(width) + "\n";
        StringBuilder all = new StringBuilder(line.repeat(height));
        for (int[] p : visited) {
            all.setCharAt(p[1] * width + p[0], ' ');
        }
        return all.toString();
    }
}
