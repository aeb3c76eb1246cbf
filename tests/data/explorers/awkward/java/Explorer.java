package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.*;

/** A correct Explorer, in as many kinds of statement as a rewriter can stumble over. Größe. */
public class Explorer {
    interface Marker { int ONE = 1; default int one() { return ONE; } }
    enum Plain { A, B }
    enum Sky {
        N(0, -1), E(1, 0), S(0, 1), W(-1, 0);
        final int dx, dy;
        Sky(int dx, int dy) { this.dx = dx; this.dy = dy; }
    }
    record Point(int x, int y) {
        Point { assert x >= 0; }
        Point next(Sky sky) { return new Point(x + sky.dx, y + sky.dy); }
    }
    static final int TWICE = 2;
    static final List<String> NOTES;
    static { NOTES = new ArrayList<>(); }
    private final Set<Point> floor;private Point at = new Point(1, 1);
    Sky facing = Sky.S;

    public Explorer() { this(new HashSet<>()); }
    Explorer(Set<Point> floor) { super(); this.floor = floor; }
    void nothing(int... numbers) {}

    public String exploreMaze(final Maze z) {
        floor.add(at);
        int a, b;
        a = b = 0;
        walking:
        for (;;) {
            var open = new ArrayList<Direction>();
            sides: for (Direction d : Direction.values()) if (z.isWall(d)) continue sides; else open.add(d);
            Direction pick;
            Object boxed = open.size();
            if (!(boxed instanceof Integer count)) throw new IllegalStateException();
            if (count <= 2) pick = open.get(0);
            else {
                boolean turns = open.stream().anyMatch(d -> { return z.marks(d) > 0; })
                        && z.marks(Direction.BACK) == 0;
                z.mark(Direction.BACK);
                open.sort(new Comparator<Direction>() {
                    public int compare(Direction p, Direction q) { return z.marks(p) - z.marks(q); }
                });
                pick = turns ? Direction.BACK : open.get(0);
                switch (z.marks(pick)) {
                    // Rule 3.
                    case TWICE: case 3:
                        break walking;
                    default: { z.mark(pick); }
                }
            }
            try { z.walk(pick); } catch (IllegalArgumentException e) { return ""; } finally { a++; }
            int quarters = switch (pick) {
                case LEFT -> 3; // a comment
                case AHEAD -> switch (b) { case 0 -> 0; default -> throw new Error(); };
                case RIGHT -> { yield 1; }
                case BACK -> 2;
            };
            do facing = Sky.values()[(facing.ordinal() + 1) % 4]; while (--quarters > -4);
            switch (facing) { case N, S -> NOTES.add("\"\\"); default -> nothing(); }
            floor.add(at = at.next(facing));
        }
        StringBuilder text = new StringBuilder();
        for (int y = 0, rows = z.height(); y < rows; y++, text.append('\n'))
            for (int x = 0; x < z.width(); x++) text.append(floor.contains(new Point(x, y)) ? ' ' : '#');
        System.out.println(text);
        while (true) return text.toString();
    }
}
