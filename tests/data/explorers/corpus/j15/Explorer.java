package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;
import java.util.LinkedList;

public class Explorer {

    public String exploreMaze(Maze z) {
        LinkedList<Direction> protocol = new LinkedList<>();
        while (true) {
            LinkedList<Direction> ways = new LinkedList<>();
            for (Direction d : Direction.values())
                if (!z.isWall(d))
                    ways.add(d);
            Direction take = ways.getFirst();
            if (ways.size() >= 3) {
                boolean beenHere = ways.stream().anyMatch(w -> z.marks(w) > 0);
                z.mark(Direction.BACK);
                if (ways.stream().noneMatch(w -> z.marks(w) < 2))
                    break;
                // been here before: turn round
                if (beenHere)
                    take = Direction.BACK;
                z.mark(take);
            }
            z.walk(take);
            protocol.add(take);
        }
        return render(protocol, z.width(), z.height());
    }

    static String render(Iterable<Direction> protocol, int w, int h) {
        StringBuilder image = new StringBuilder();
        for (int i = 0; i < h; i++)
            image.append("#".repeat(w)).append('\n');
        int cursor = w + 2, heading = 1;
        image.setCharAt(cursor, ' ');
        for (Direction d : protocol) {
            heading = Math.floorMod(heading + d.ordinal() - 1, 4);
            cursor += new int[] { 1, w + 1, -1, -w - 1 }[heading];
            image.setCharAt(cursor, ' ');
        }
        return image.toString();
    }
}
