package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.Arrays;

public class Explorer {
    private static final String[] HIMMEL = {"Norden", "Osten", "Sueden", "Westen"};

    public String exploreMaze(Maze z) {
        char[][] bild = new char[z.height()][z.width()];
        for (char[] b : bild) Arrays.fill(b, '#');
        int x = 1, y = 1, index = 2;
        while (true) {
            bild[y][x] = ' ';
            Direction[] frei = Arrays.stream(Direction.values()).filter(d -> !z.isWall(d)).toArray(Direction[]::new);
            Direction wohin = frei[0];
            if (frei.length > 2) {
                int vorher = Arrays.stream(frei).mapToInt(z::marks).sum();
                int hinten = z.marks(Direction.BACK);
                z.mark(Direction.BACK);
                if (vorher == 0) {
                    wohin = frei[1];
                } else if (hinten == 0) {
                    wohin = Direction.BACK;
                } else if (Arrays.stream(frei).allMatch(d -> z.marks(d) > 1)) {
                    return String.join("\n", Arrays.stream(bild).map(String::new).toList());
                } else {
                    for (Direction d : frei) if (z.marks(d) <= z.marks(wohin)) wohin = d;
                }
                z.mark(wohin);
            }
            z.walk(wohin);
            if (wohin == Direction.RIGHT) index += 1;
            if (wohin == Direction.BACK) index += 2;
            if (wohin == Direction.LEFT) index += 3;
            switch (HIMMEL[index % 4]) {
                case "Norden": y = y + 1; break;
                case "Sueden": y = y - 1; break;
                case "Osten": x = x + 1; break;
                case "Westen": x = x - 1; break;
            }
        }
    }
}
