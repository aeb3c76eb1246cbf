package gradertrace;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.Deflater;

/**
 * Goes into the traced copy of a hand-in, and records its events (grader/languages/tracing.py).
 * It is compiled for the course's release, so it keeps to Java 8. It asks for no hash code, since
 * that would change the order of the student's own hash sets.
 */
public final class Tracer {
    private static final int MAX_EVENTS = 30_000;
    private static final int MAX_REPEATS = 40;
    private static final int MAX_STATEMENTS_PER_STEP = 6_000_000;
    private static final int MAX_NOTATION = 48;
    private static final int MAX_BYTES = 45_000;

    private static final List<String> events = new ArrayList<>();
    private static final List<Object> objects = new ArrayList<>();
    private static final List<Object[]> unwritten = new ArrayList<>();
    private static int[] repeats = new int[256];
    private static int statements;
    static int depth;
    static boolean isOver;

    public static boolean at(int statement) {
        stopIf(++statements > MAX_STATEMENTS_PER_STEP || events.size() > MAX_EVENTS);
        if (statement >= repeats.length) {
            repeats = Arrays.copyOf(repeats, 2 * statement);
        }
        if (++repeats[statement] <= MAX_REPEATS) {
            catchUp();
            events.add("[" + statement + "," + depth + "]");
        }
        return true;
    }

    public static boolean wrote(int statement, int n, Object value, boolean isNew) {
        if (repeats[statement] <= MAX_REPEATS) {
            note(statement + "," + depth + "," + n, value, isNew);
            return true;
        }
        for (Object[] write : unwritten) {
            if ((int) write[0] == statement && (int) write[2] == n) {
                write[3] = value;
                return true;
            }
        }
        unwritten.add(new Object[] {statement, depth, n, value});
        return true;
    }

    public static void enter() {
        depth++;
    }

    public static void leave() {
        depth--;
    }

    public static String text() {
        catchUp();
        if (!isOver) {
            events.add("[\"end\",0]");
        }
        byte[] packed = new byte[MAX_BYTES];
        for (int kept = events.size(); true; kept /= 2) {
            Deflater deflater = new Deflater(3);
            deflater.setInput(events.subList(0, kept).toString().getBytes(StandardCharsets.UTF_8));
            deflater.finish();
            int length = deflater.deflate(packed);
            if (deflater.finished()) {
                return Base64.getEncoder().encodeToString(Arrays.copyOf(packed, length));
            }
        }
    }

    static void called(String name, int argument, Object answer) {
        catchUp();
        events.add("[\"" + name + "\"," + depth + "," + argument + "," + answer + "]");
    }

    static void nextStep() {
        statements = 0;
        Arrays.fill(repeats, 0);
    }

    /** Ends the run before the referee would, which would lose the trace. */
    static void stopIf(boolean isEnough) {
        isOver |= isEnough;
        if (isOver) {
            throw new Error("enough");
        }
    }

    private static void catchUp() {
        while (!unwritten.isEmpty()) {
            Object[] write = unwritten.remove(0);
            note(write[0] + "," + write[1] + "," + write[2], write[3], true);
        }
    }

    private static void note(String head, Object value, boolean isNew) {
        int number = 0;
        if (!Values.isPlain(value)) {
            number = objects.size();
            while (number > 0 && objects.get(number - 1) != value) {
                number--;
            }
            if (number == 0) {
                isNew = objects.add(value);
                number = objects.size();
            }
        }
        StringBuilder event = new StringBuilder("[").append(head).append(',').append(number);
        if (isNew || number == 0) {
            Values.write(event.append(','), value, 3);
            if (!(value instanceof Integer || value instanceof Boolean)) {
                Values.quote(event.append(','), Values.text(value, MAX_NOTATION));
            }
        }
        events.add(event.append(']').toString());
    }
}
