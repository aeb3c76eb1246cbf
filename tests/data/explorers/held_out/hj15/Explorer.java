package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    public String exploreMaze(Maze z) {
        int[][] state = new int[z.height()][z.width()]; // 0 wall, 1 seen, 2 visited
        int[] mx = {0, 1, 0, -1};
        int[] my = {-1, 0, 1, 0};
        int[] preference = {Maze.Direction.RIGHT, Maze.Direction.AHEAD, Maze.Direction.LEFT, Maze.Direction.BACK};
        int x = 1, y = 1, look = 2;
        do {
            state[y][x] = 2;
            int choice = -1;
            for (int d : preference) {
                if (z.isWall(d)) continue;
                int a = (look + d + 3) % 4;
                if (state[y + my[a]][x + mx[a]] == 0) state[y + my[a]][x + mx[a]] = 1;
                if (choice == -1) choice = d;
            }
            z.walk(choice);
            look = (look + choice + 3) % 4;
            x += mx[look];
            y += my[look];
        } while (x != 1 || y != 1 || state[1][2] == 1 || state[2][1] == 1);

        String map = "";
        for (int i = 0; i < state.length; i++) {
            for (int j = 0; j < state[i].length; j++) {
                if (state[i][j] == 0) {
                    map += "#";
                } else {
                    map += " ";
                }
            }
            map += "\n";
        }
        return map;
    }
}
