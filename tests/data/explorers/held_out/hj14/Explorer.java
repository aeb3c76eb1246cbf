package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import de.uniwue.gdp.labyrinth.model.Maze.Direction;

public class Explorer {
    static class Position {
        int x = 1, y = 1;
        char h = 'S';

        void weiter(Direction d) {
            h = "NOSW".charAt(("NOSW".indexOf(h) + d.ordinal() + 3) % 4);
            if (h == 'N') y -= 1;
            else if (h == 'O') x += 1;
            else if (h == 'S') y += 1;
            else y -= 1;
        }
    }

    public String exploreMaze(Maze z) {
        Position p = new Position();
        byte[][] raster = new byte[z.height()][z.width()];
        Direction[] reihenfolge = {Direction.RIGHT, Direction.AHEAD, Direction.LEFT, Direction.BACK};
        suche:
        while (true) {
            // sonst gab es manchmal eine Exception
            if (p.x >= 0 && p.y >= 0 && p.x < z.width() && p.y < z.height()) raster[p.y][p.x] = 1;
            java.util.LinkedList<Direction> leer = new java.util.LinkedList<>();
            Direction einmal = null;
            int ausgaenge = 0;
            for (Direction d : reihenfolge) {
                if (z.isWall(d)) continue;
                ausgaenge++;
                if (z.marks(d) == 0) leer.add(d);
                if (z.marks(d) == 1 && d != Direction.BACK) einmal = d;
            }
            Direction d = leer.isEmpty() ? einmal : leer.getFirst();
            if (ausgaenge >= 3) {
                if (leer.size() < ausgaenge && leer.contains(Direction.BACK)) d = Direction.BACK;
                z.mark(Direction.BACK);
                if (d == null) break suche;
                z.mark(d);
            }
            z.walk(d);
            p.weiter(d);
        }
        StringBuilder s = new StringBuilder();
        for (byte[] reihe : raster) {
            for (byte b : reihe) s.append("# ".charAt(b));
            s.append("\n");
        }
        return s.toString();
    }
}
