package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.EnumMap;
import java.util.Map;

public class Explorer {
    private Maze z;
    private char[] zellen;
    private int stelle, delta;

    public String exploreMaze(Maze z) {
        this.z = z;
        zellen = ("#".repeat(z.width()) + "\n").repeat(z.height()).toCharArray();
        stelle = z.width() + 2;
        delta = z.width() + 1;
        zellen[stelle] = ' ';
        while (true) {
            Map<Direction, Integer> tueren = new EnumMap<>(Direction.class);
            for (Direction d : Direction.values()) if (!z.isWall(d)) tueren.put(d, z.marks(d));
            if (tueren.size() < 3) {
                laufe(tueren.keySet().iterator().next());
                continue;
            }
            boolean umkehren = tueren.get(Direction.BACK) == 0 && tueren.values().stream().anyMatch(n -> n > 0);
            z.mark(Direction.BACK);
            tueren.merge(Direction.BACK, 1, Integer::sum);
            Direction raus = umkehren ? Direction.BACK
                    : tueren.entrySet().stream().min(Map.Entry.comparingByValue()).get().getKey();
            if (tueren.get(raus) >= 2) return new String(zellen);
            laufe(raus);
            z.mark(raus);
        }
    }

    private void laufe(Direction d) {
        z.walk(d);
        int zeile = z.width() + 1;
        for (int i = 0; i < (d.ordinal() + 3) % 4; i++) {
            // einmal nach rechts drehen
            delta = Math.abs(delta) == 1 ? delta * zeile : -delta / zeile;
        }
        stelle += delta;
        zellen[stelle] = ' ';
    }
}
