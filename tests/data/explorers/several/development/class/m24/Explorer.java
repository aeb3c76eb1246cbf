package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {

    public String exploreMaze(Maze z) {
        Robot robot = new Robot(z);
        robot.lookAround();
        if (z.isWall(Direction.AHEAD)) {
            robot.move(Direction.LEFT);
        } else {
            robot.move(Direction.AHEAD);
        }
        boolean running = true;
        do {
            int exits = robot.lookAround();
            if (exits == 1) {
                robot.move(Direction.BACK);
            } else if (exits == 2) {
                for (Direction d : Direction.values()) {
                    if (d != Direction.BACK && !z.isWall(d)) {
                        robot.move(d);
                    }
                }
            } else {
                running = robot.junction();
            }
        } while (running);
        return robot.toString();
    }
}

class Robot {
    private Maze maze;
    private int[][] grid; // 1 = free
    private int x = 1;
    private int y = 1;
    private int angle = 180;

    Robot(Maze maze) {
        this.maze = maze;
        grid = new int[maze.height()][maze.width()];
    }

    int angleOf(Direction d) {
        int a = angle;
        if (d == Direction.LEFT) a += 270;
        if (d == Direction.RIGHT) a += 90;
        if (d == Direction.BACK) a += 180;
        if (a > 360) a -= 360;
        return a;
    }

    int nextX(int a) {
        return a == 90 ? x + 1 : a == 270 ? x - 1 : x;
    }

    int nextY(int a) {
        return a == 180 ? y + 1 : a == 0 ? y - 1 : x;
    }

    int lookAround() {
        int count = 0;
        for (Direction d : Direction.values()) {
            if (maze.isWall(d)) continue;
            grid[nextY(angleOf(d))][nextX(angleOf(d))] = 1;
            count++;
        }
        return count;
    }

    void move(Direction d) {
        maze.walk(d);
        angle = angleOf(d);
        x = nextX(angle);
        y = nextY(angle);
    }

    boolean junction() {
        int others = maze.marks(Direction.LEFT) + maze.marks(Direction.AHEAD) + maze.marks(Direction.RIGHT);
        maze.mark(Direction.BACK);
        Direction exit = Direction.BACK;
        if (others == 0 || maze.marks(Direction.BACK) > 1) {
            for (Direction d : Direction.values()) {
                if (!maze.isWall(d) && maze.marks(d) < maze.marks(exit)) exit = d;
            }
            if (maze.marks(exit) > 1) return false;
        }
        maze.mark(exit);
        move(exit);
        return true;
    }

    @Override
    public String toString() {
        String result = "";
        for (int[] line : grid) {
            for (int cell : line) {
                result += cell == 0 ? " " : "#";
            }
            result += "\n";
        }
        return result;
    }
}
