import de.uniwue.gdp.labyrinth.model.Maze;

public class Explorer {
    static final int[] DX = {0, -1, 0, 1};
    static final int[] DY = {1, 0, -1, 0};

    public String exploreMaze(Maze z) {
        int breite = z.height();
        int hoehe = z.height();
        boolean[][] weg = new boolean[1100][1100]; // reicht sicher
        int x = 1, y = 1, o = 0;
        for (;;) {
            weg[y][x] = true;
            int n = 0, m = 0, d = 3;
            for (int i = 3; i >= 0; i--) {
                if (z.isWall(i)) continue;
                n++;
                m += z.marks(i);
                d = i;
            }
            if (n > 2) {
                z.mark(3);
                if (m > 0 && z.marks(3) == 1) d = 3;
                else for (int i = 0; i < 4; i++) if (!z.isWall(i) && z.marks(i) < z.marks(d)) d = i;
                if (z.marks(d) > 1) break;
                z.mark(d);
            }
            z.walk(d);
            o = (o + d + 3) % 4;
            x += DX[o];
            y += DY[o];
        }
        StringBuilder sb = new StringBuilder();
        for (y = 0; y < hoehe; y++) {
            for (x = 0; x < breite; x++) sb.append(weg[y][x] ? ' ' : '#');
            sb.append('\n');
        }
        return sb.toString();
    }
}
