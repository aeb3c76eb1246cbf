package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    boolean up = false;
    boolean down = true;
    boolean left = false;
    boolean right = false;
    int row = 1;
    int col = 1;
    StringBuilder[] lines;

    public String exploreMaze(Maze z) {
        lines = new StringBuilder[z.height()];
        for (int i = 0; i < lines.length; i++) {
            lines[i] = new StringBuilder("#".repeat(z.width()));
        }
        boolean running = true;
        while (running) {
            lines[row].setCharAt(col, ' ');
            boolean l = !z.isWall(Maze.Direction.LEFT);
            boolean a = !z.isWall(Maze.Direction.AHEAD);
            boolean r = !z.isWall(Maze.Direction.RIGHT);
            boolean atStart = row == 1 && col == 1;
            boolean crossing = (l && a) || (l && r) || (a && r);
            if (crossing && !atStart) {
                int mb = z.marks(Maze.Direction.BACK);
                int ml = z.marks(Maze.Direction.LEFT);
                int ma = z.marks(Maze.Direction.AHEAD);
                int mr = z.marks(Maze.Direction.RIGHT);
                z.mark(Maze.Direction.BACK);
                if (mb == 0 && ml + ma + mr != 0) {
                    // been here before
                    z.mark(Maze.Direction.BACK);
                    goBack(z);
                } else if (l && ml == 0) {
                    z.mark(Maze.Direction.LEFT);
                    goLeft(z);
                } else if (a && ma == 0) {
                    z.mark(Maze.Direction.AHEAD);
                    goAhead(z);
                } else if (r && mr == 0) {
                    z.mark(Maze.Direction.RIGHT);
                    goRight(z);
                } else if (l && ml == 1) {
                    z.mark(Maze.Direction.LEFT);
                    goLeft(z);
                } else if (r && mr == 1) {
                    z.mark(Maze.Direction.RIGHT);
                    goRight(z);
                } else {
                    running = false;
                }
            } else if (l) {
                goLeft(z);
            } else if (a) {
                goAhead(z);
            } else if (r) {
                goRight(z);
            } else {
                goBack(z);
            }
        }
        String out = "";
        for (int i = 0; i < lines.length; i++) {
            out += lines[i] + "\n";
        }
        return out;
    }

    void goAhead(Maze z) {
        z.walk(Maze.Direction.AHEAD);
        move();
    }

    void goLeft(Maze z) {
        z.walk(Maze.Direction.LEFT);
        rotate();
        rotate();
        rotate();
        move();
    }

    void goRight(Maze z) {
        z.walk(Maze.Direction.RIGHT);
        rotate();
        move();
    }

    void goBack(Maze z) {
        z.walk(Maze.Direction.BACK);
        rotate();
        rotate();
    }

    // quarter turn clockwise
    void rotate() {
        if (up) {
            up = false;
            right = true;
        } else if (right) {
            right = false;
            down = true;
        } else if (down) {
            down = false;
            left = true;
        } else if (left) {
            left = false;
            up = true;
        }
    }

    void move() {
        if (up) {
            row--;
        }
        if (down) {
            row++;
        }
        if (left) {
            col--;
        }
        if (right) {
            col++;
        }
    }
}
