package mazegrader.check;

import java.util.ArrayDeque;
import java.util.Base64;
import java.util.BitSet;
import java.util.Deque;

/** A maze's floor plan. Cells are numbered row by row, headings clockwise from north. */
final class Plan {
    static final String CODE = "\\d{1,4}x\\d{1,4}-[\\w-]+";

    final String name;
    final int width;
    final int height;
    final int start;
    final int pathCount;
    final BitSet open;
    /** The paths that can be reached from the start without passing through a junction. */
    final BitSet startCorridor;
    double points = 100;

    /** The border has to be wall. */
    Plan(String name, int width, int height, BitSet open) {
        this.name = name;
        this.width = width;
        this.height = height;
        this.open = open;
        start = width + 1;
        int exitCount = 0;
        for (int cell = open.nextSetBit(0); cell >= 0; cell = open.nextSetBit(cell + 1)) {
            exitCount += Integer.bitCount(exits(cell));
        }
        pathCount = exitCount / 2;
        startCorridor = pathsFromStart(false);
    }

    /** WIDTHxHEIGHT, a dash, and in Base64 one bit for each cell inside the border. */
    static Plan ofCode(String name, String code) {
        String[] parts = code.split("[x-]", 3);
        int width = Integer.parseInt(parts[0]);
        int height = Integer.parseInt(parts[1]);
        byte[] bytes = Base64.getUrlDecoder().decode(parts[2]);
        int inside = (width - 2) * (height - 2);
        if (Math.min(width, height) < 3 || bytes.length != (inside + 7) / 8) {
            throw new IllegalArgumentException("the code is cut short");
        }
        BitSet open = new BitSet();
        for (int i = 0; i < inside; i++) {
            int cell = (1 + i / (width - 2)) * width + 1 + i % (width - 2);
            open.set(cell, (bytes[i / 8] >> i % 8 & 1) == 1);
        }
        return new Plan(name, width, height, open);
    }

    int cellCount() {
        return width * height;
    }

    int neighbour(int cell, int heading) {
        return cell + (heading % 2 == 0 ? (heading - 1) * width : 2 - heading);
    }

    /** Bit {@code 1 << heading} is set for each open side. */
    int exits(int cell) {
        int exits = 0;
        for (int heading = 0; heading < 4; heading++) {
            exits |= open.get(neighbour(cell, heading)) ? 1 << heading : 0;
        }
        return exits;
    }

    boolean isJunction(int cell) {
        return Integer.bitCount(exits(cell)) >= 3;
    }

    /** The number of the path between two neighbours, the same in both directions. */
    static int path(int cell, int other) {
        return 2 * Math.min(cell, other) + (Math.abs(cell - other) == 1 ? 0 : 1);
    }

    int walksAllowed(int path) {
        return startCorridor.get(path) ? 4 : 2;
    }

    BitSet pathsFromStart(boolean throughJunctions) {
        BitSet paths = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>();
        for (pending.push(start); !pending.isEmpty(); ) {
            int cell = pending.pop();
            for (int heading = 0; heading < 4; heading++) {
                int next = neighbour(cell, heading);
                if (open.get(next) && !paths.get(path(cell, next))) {
                    paths.set(path(cell, next));
                    if (throughJunctions || !isJunction(next)) {
                        pending.push(next);
                    }
                }
            }
        }
        return paths;
    }

    String map(char wall, char floor) {
        StringBuilder map = new StringBuilder();
        for (int cell = 0; cell < cellCount(); cell++) {
            map.append(cell > 0 && cell % width == 0 ? "\n" : "");
            map.append(open.get(cell) ? floor : wall);
        }
        return map.toString();
    }
}
