package mazegrader.check;

import java.util.Arrays;

/** The maze that the Explorer gets. It keeps the walk, and ends one that goes on for ever. */
final class StandIn {
    private static final String[] NAMES = {"LEFT", "AHEAD", "RIGHT", "BACK"};

    private final Trial trial;
    private final Plan plan;
    private final long walksAllowed;
    private final long callsAllowed;
    private final int[] marks;
    private long calls;
    private int place;
    private int heading = 2;

    int walks;
    /** By step, where the agent stood. */
    int[] cells = new int[256];
    /** By step, the marks that it found on arriving. See {@link #marksHere}. */
    int[] found = new int[256];
    /** By step, the marks that it left behind. */
    int[] left = new int[256];
    IllegalArgumentException wallError;

    StandIn(Trial trial, Plan plan, Assignment assignment) {
        this.trial = trial;
        this.plan = plan;
        walksAllowed = assignment.walksAllowed(plan);
        callsAllowed = assignment.callsAllowed(plan);
        marks = new int[4 * plan.cellCount()];
        cells[0] = place = plan.start;
    }

    int width() {
        return plan.width;
    }

    int height() {
        return plan.height;
    }

    boolean isWall(int direction) {
        return !plan.open.get(plan.neighbour(place, towards(direction)));
    }

    int marks(int direction) {
        return marks[4 * place + towards(direction)];
    }

    void mark(int direction) {
        marks[4 * place + towards(direction)]++;
    }

    void walk(int direction) {
        int exit = towards(direction);
        if (!plan.open.get(plan.neighbour(place, exit))) {
            wallError = new IllegalArgumentException(
                    "cannot walk " + NAMES[direction & 3] + ": there is a wall");
            throw wallError;
        }
        if (walks >= walksAllowed) {
            trial.halt("step_limit", "never_stops");
        }
        if (walks + 1 == cells.length) {
            left = Arrays.copyOf(left, 2 * cells.length);
            found = Arrays.copyOf(found, 2 * cells.length);
            cells = Arrays.copyOf(cells, 2 * cells.length);
        }
        Clock.worker = Thread.currentThread();
        left[walks] = marksHere();
        heading = exit;
        calls = 0;
        cells[walks + 1] = place = plan.neighbour(place, exit);
        found[++walks] = marksHere();
    }

    /** Two bits for each heading. No rule tells two marks from more. */
    private int marksHere() {
        int packed = 0;
        for (int side = 0; side < 4; side++) {
            packed |= Math.min(marks[4 * place + side], 2) << 2 * side;
        }
        return packed;
    }

    /** Where the agent looked after that many walks. */
    int headingAt(int step) {
        int move = step == 0 ? plan.width : cells[step] - cells[step - 1];
        return move == -plan.width ? 0 : move == plan.width ? 2 : 2 - move;
    }

    private int towards(int direction) {
        if (++calls > callsAllowed || trial.isOver()) {
            trial.halt("step_limit", "stuck");
        }
        return (heading + direction - 1) & 3;
    }
}
