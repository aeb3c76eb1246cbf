package mazegrader.guest;

/**
 * The maze that a hand-in gets. It knows only the walls of cells that it has stood on.
 * Headings are numbered clockwise from north, and bit {@code 1 << heading} of walls is a wall.
 */
final class StandIn {
    private static final int FLUSH_EVERY = 1024;
    private static final int KNOWN = 16;
    private static final String[] NAMES = {"LEFT", "AHEAD", "RIGHT", "BACK"};

    private final Run run;
    private final Link link;
    private final int width;
    private final int height;
    private final int callsPerWalk;
    private final int[] steps;
    private final byte[] walls;
    private final int[] marks;
    /** A line of the protocol in the making: its first byte, the events, and the newline. */
    private final byte[] line = new byte[FLUSH_EVERY + 2];
    private int events;
    private int place;
    private int heading = 2;
    private int calls;
    IllegalArgumentException wallError;

    StandIn(Run run, Link link, int width, int height, int startWalls, int callsPerWalk) {
        this.run = run;
        this.link = link;
        this.width = width;
        this.height = height;
        this.callsPerWalk = callsPerWalk;
        calls = callsPerWalk;
        steps = new int[] {-width, 1, width, -1};
        walls = new byte[width * height];
        marks = new int[4 * width * height];
        place = width + 1;
        walls[place] = (byte) (KNOWN | startWalls);
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    boolean isWall(int direction) {
        return (walls[place] >> towards(direction) & 1) == 1;
    }

    int marks(int direction) {
        return marks[4 * place + towards(direction)];
    }

    void mark(int direction) {
        int exit = towards(direction);
        marks[4 * place + exit]++;
        record("nesw".charAt(exit));
    }

    void walk(int direction) {
        int exit = towards(direction);
        if ((walls[place] >> exit & 1) == 1) {
            if (wallError == null) {
                run.noteWallHit();
            }
            record("0123".charAt(exit));
            wallError = new IllegalArgumentException(
                    "cannot walk " + NAMES[direction & 3] + ": there is a wall");
            throw wallError;
        }
        heading = exit;
        place += steps[exit];
        calls = callsPerWalk;
        record("NESW".charAt(exit));
    }

    /** Sends the pending events with that first byte. The watchdog calls this too. */
    synchronized void flush(char kind) {
        line[0] = (byte) kind;
        line[events + 1] = '\n';
        link.write(line, events + 2);
        events = 0;
    }

    private int towards(int direction) {
        if (--calls < 0) {
            halt();
        }
        return (heading + direction - 1) & 3;
    }

    private void record(char event) {
        boolean full;
        synchronized (this) {
            if (events == FLUSH_EVERY) {
                flush('=');  // The stack overflowed in the last flush.
            }
            line[++events] = (byte) event;
            full = events == FLUSH_EVERY;
        }
        if (full || walls[place] == 0) {
            Clock.worker = Thread.currentThread();
            flush('?');
            int answer = link.receiveAnswer() - 'a';
            if (answer < 0) {
                halt();
            }
            walls[place] = (byte) (KNOWN | answer);
        }
    }

    private void halt() {
        calls = -1;
        run.halt();
    }
}
