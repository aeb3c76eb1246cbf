package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import static de.uniwue.gdp.labyrinth.model.Maze.Direction.*;
import java.util.ArrayList;

public class Explorer {
    private ArrayList<int[]> trail = new ArrayList<>();

    public String exploreMaze(Maze z) {
        trail.add(new int[] {1, 1, 0, 1});
        while (true) {
            ArrayList<Integer> ways = new ArrayList<>();
            if (!z.isWall(AHEAD)) ways.add(AHEAD);
            if (!z.isWall(LEFT)) ways.add(LEFT);
            if (!z.isWall(RIGHT)) ways.add(RIGHT);
            int pick = ways.isEmpty() ? BACK : ways.get(0);
            if (ways.size() >= 3 && trail.size() > 1) {
                int sum = 0;
                for (int w : ways) {
                    sum += z.marks(w);
                    if (z.marks(w) < z.marks(pick)) pick = w;
                }
                if (sum > 0 && z.marks(BACK) == 0) pick = BACK;
                z.mark(BACK);
                if (z.marks(pick) >= 2) break;
                z.mark(pick);
            }
            z.walk(pick);
            int[] t = trail.get(trail.size() - 1);
            int vx = pick == AHEAD ? t[2] : pick == BACK ? -t[2] : pick == LEFT ? t[3] : -t[3];
            int vy = pick == AHEAD ? t[3] : pick == BACK ? -t[3] : pick == LEFT ? -t[2] : t[2];
            trail.add(new int[] {t[0] + vx, t[1] + vy, vx, vy});
        }
        StringBuilder picture = new StringBuilder(("#".repeat(z.width()) + "\n").repeat(z.height()));
        for (int[] t : trail) picture.setCharAt(t[1] * (z.width() + 1) + t[0], ' ');
        return picture.toString().trim();
    }
}
