package mazegrader.guest;

import java.lang.reflect.InvocationTargetException;

/** One maze: calls the hand-in and reports how it ended. */
final class Run implements Runnable {
    private static final int MAX_TEXT = 1000;
    private static final int MAX_HALTS_CAUGHT = 20;
    private static final int MANY_THREADS = 60;

    /** Unwinds a hand-in whose run is over. Catching it changes nothing for the referee. */
    @SuppressWarnings("serial")
    private static final class Halt extends Error {}

    private static boolean hasBegun;

    private final Link link;
    private final Program program;
    private final Entry entry;
    private final StandIn standIn;
    private final Output output = new Output();
    private final int maxLength;
    private byte[] reserve = new byte[1 << 17];  // Room to report an OutOfMemoryError in.
    private int halts;
    private String ending = "memory";
    private String kind = "";
    private String text = "";

    /** The numbers are those of the protocol's run command. */
    Run(Link link, Program program, Entry entry, int[] numbers) {
        this.link = link;
        this.program = program;
        this.entry = entry;
        standIn = new StandIn(this, link, numbers[0], numbers[1], numbers[2], numbers[3]);
        maxLength = numbers[4];
        System.clearProperty("labyrinth.walked");
    }

    @Override
    public void run() {
        if (!hasBegun) {
            hasBegun = true;
            link.send("=");
        }
        try {
            returned(entry.call(standIn));
        } catch (Throwable error) {
            reserve = null;
            raised(error);
        }
    }

    void noteWallHit() {
        link.send(program.frames("hit", new Throwable().getStackTrace()));
    }

    void halt() {
        if (++halts == 1) {
            report(new Throwable().getStackTrace());
            link.send("halted");
        } else if (halts > MAX_HALTS_CAUGHT) {
            Runtime.getRuntime().halt(0);
        }
        throw new Halt();
    }

    void report(StackTraceElement[] stack) {
        standIn.flush('=');
        output.send(link);
        link.send(program.frames("trace", stack));
        if (Boolean.getBoolean("labyrinth.walked")) {
            link.send("example");
        }
    }

    void end(boolean threadsLeft) {
        link.send("end", ending, threadsLeft ? "1" : "0", Link.toHex(kind), Link.toHex(text));
    }

    private void returned(Object result) {
        report(new StackTraceElement[0]);
        if (result instanceof String) {
            ending = "returned";
            kind = ((String) result).length() > maxLength ? "cut" : "";
            text = Link.shortened((String) result, maxLength);
        } else {
            ending = "not_a_string";
            String nothing = entry.returnsNothing() ? "void" : "null";
            kind = result == null ? nothing : result.getClass().getSimpleName();
        }
    }

    private void raised(Throwable error) {
        if (error instanceof InvocationTargetException) {
            error = error.getCause();
        }
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            error = error.getCause();
        }
        ending = error instanceof OutOfMemoryError ? "memory" : "raised";
        kind = Link.shortened(error.getClass().getName(), MAX_TEXT);
        report(error.getStackTrace());
        String message = error.getMessage();
        text = message == null ? "" : Link.shortened(message, MAX_TEXT);
        if (error == standIn.wallError) {
            ending = "hit_wall";
        } else if (text.contains("unable to create native thread")) {
            ending = Thread.activeCount() >= MANY_THREADS ? "threads" : "thread_stack";
        } else if (text.contains("Too many open files")) {
            ending = "open_files";
        }
    }
}
