package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    public String exploreMaze(Maze z) {
        String[][] map = new String[z.height()][z.width()];
        int posX = 1;
        int posY = 1;
        int angle = 180;
        boolean running = true;
        while (running) {
            map[posY][posX] = " ";
            boolean l = !z.isWall(Direction.LEFT);
            boolean a = !z.isWall(Direction.AHEAD);
            boolean r = !z.isWall(Direction.RIGHT);
            boolean b = !z.isWall(Direction.BACK);
            int go = Direction.BACK;
            if (b && ((l && a) || (l && r) || (a && r))) {
                z.mark(Direction.BACK);
                int ml = l ? z.marks(Direction.LEFT) : 99;
                int ma = a ? z.marks(Direction.AHEAD) : 99;
                int mr = r ? z.marks(Direction.RIGHT) : 99;
                int mb = z.marks(Direction.BACK);
                boolean old = (l && ml > 0) || (a && ma > 0) || (r && mr > 0);
                if (old && mb == 1) {
                    go = Direction.BACK;
                } else if (ml > 1 && ma > 1 && mb > 1) {
                    running = false;
                } else if (ma <= ml && ma <= mr) {
                    go = Direction.AHEAD;
                } else if (mr <= ml) {
                    go = Direction.RIGHT;
                } else {
                    go = Direction.LEFT;
                }
                z.mark(go);
            } else if (a) {
                go = Direction.AHEAD;
            } else if (r) {
                go = Direction.RIGHT;
            } else if (l) {
                go = Direction.LEFT;
            }
            if (running) {
                z.walk(go);
                if (go == Direction.LEFT) angle -= 90;
                if (go == Direction.RIGHT) angle += 90;
                if (go == Direction.BACK) angle += 180;
                if (angle < 0) angle += 360;
                if (angle >= 360) angle -= 360;
                switch (angle) {
                    case 0: posY--; break;
                    case 90: posX++; break;
                    case 180: posY++; break;
                    case 270: posY--; break;
                }
                System.out.println("now at " + posX + " " + posY);
            }
        }
        String out = "";
        for (int i = 0; i < map.length; i++) {
            for (int k = 0; k < map[i].length; k++) {
                out += map[i][k];
            }
            out += "\n";
        }
        return out;
    }
}
