package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

public class Explorer {
    static class Fertig extends Exception {}

    public String exploreMaze(Maze z) {
        StringBuilder protokoll = new StringBuilder();
        try {
            while (true) {
                Direction d = naechster(z);
                z.walk(d);
                protokoll.append(d.name().charAt(0));
            }
        } catch (Fertig f) {
            System.err.println("Weg: " + protokoll);
        }
        char[][] k = new char[z.height()][z.width()];
        for (char[] r : k) Arrays.fill(r, '#');
        int x = 1, y = 1, h = 0;
        k[1][1] = ' ';
        for (char c : protokoll.toString().toCharArray()) {
            h = (h + "ARBL".indexOf(c)) % 4;
            x += h == 1 ? -1 : h == 3 ? 1 : 0;
            y += h == 0 ? 1 : h == 2 ? -1 : 0;
            k[y][x] = ' ';
        }
        return Arrays.stream(k).map(String::valueOf).reduce("", (a, b) -> a + b + "\n") + "\n";
    }

    private Direction naechster(Maze z) throws Fertig {
        List<Direction> l = new ArrayList<>(EnumSet.allOf(Direction.class));
        l.removeIf(z::isWall);
        Collections.shuffle(l);
        if (l.size() == 1) return l.get(0);
        if (l.size() == 2) return l.get(l.get(0) == Direction.BACK ? 1 : 0);
        z.mark(Direction.BACK);
        l.sort(Comparator.comparing(z::marks));
        Direction d = l.get(0);
        if (z.marks(Direction.BACK) == 1 && l.stream().mapToInt(z::marks).sum() > 1) d = Direction.BACK;
        if (z.marks(d) > 1) throw new Fertig();
        z.mark(d);
        return d;
    }
}
