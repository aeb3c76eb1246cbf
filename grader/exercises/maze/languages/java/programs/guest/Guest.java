package mazegrader.guest;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.util.HexFormat;

/** Serves the referee's commands for one Java hand-in. It avoids lambdas, which start slowly. */
public final class Guest {
    private static final int WATCHDOG_MILLIS = 500;

    private final Link link;
    private final long maxStackBytes;
    private Program arriving = new Program();
    private Program program;
    private final ThreadGroup threads = new ThreadGroup("hand-in");
    private Entry entry;
    private volatile Run run;
    private volatile Thread explorer;

    private Guest(Link link, long maxStackBytes) {
        this.link = link;
        this.maxStackBytes = maxStackBytes;
    }

    public static void main(String[] arguments) throws Exception {
        fixHashCodes();
        Platform.fixImmutableOrder();
        Platform.reseed(0);  // A JDK on which this fails must fail before "ready".
        Guest guest = new Guest(Platform.takeOverStreams(), Long.parseLong(arguments[0]) << 20);
        try {
            guest.serve();
        } finally {
            Runtime.getRuntime().halt(70);
        }
    }

    /** Drawn on the main thread, these are the same in every process, and so is a HashMap's order. */
    private static void fixHashCodes() {
        Object[] directions = Maze.Direction.class.getEnumConstants();
        for (int i = 0; directions != null && i < directions.length; i++) {
            directions[i].hashCode();
        }
    }

    private void serve() throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                if (run != null) {  // The hand-in has called System.exit.
                    run.report(explorer.getStackTrace());
                    link.send("end", "exited", "1", Link.toHex("System.exit"), "");
                }
            }
        });
        link.send("ready");
        while (true) {
            String[] fields = link.receive();
            switch (fields[0]) {
                case "file" -> arriving.add(
                        Link.fromHex(fields[1]), fields[2], HexFormat.of().parseHex(fields[3]));
                case "load" -> {
                    program = arriving;
                    arriving = new Program();
                    program.entryName = Link.fromHex(fields[1]);
                    System.setProperty("labyrinth.example01", Link.fromHex(fields[2]));
                    System.setProperty("labyrinth.example02", Link.fromHex(fields[3]));
                }
                case "check" -> check();
                case "run" -> explore(fields);
                default -> System.exit(0);  // Only an orderly exit writes the class archive.
            }
        }
    }

    private void check() throws ReflectiveOperationException {
        try {
            link.send("end", "loaded", "0", Link.toHex(new Entry(program.loadAfresh()).remarks()), "");
        } catch (Entry.Missing missing) {
            link.send("end", "missing", "0", Link.toHex(missing.getMessage()), "");
        }
    }

    private void explore(String[] fields) throws Exception {
        int[] numbers = new int[fields.length - 1];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Integer.parseInt(fields[i + 1]);
        }
        int width = numbers[0];
        int height = numbers[1];
        boolean fresh = numbers[5] == 1;
        if (fresh || entry == null) {
            entry = new Entry(program.loadAfresh());
        }
        Platform.reseed(width * 10007L + height);
        Run current = new Run(link, program, entry, numbers);
        // Enough to recurse at every step, yet small enough for endless recursion to end soon.
        long stackBytes = Math.min((2L << 20) + 4096L * width * height, maxStackBytes);
        explorer = new Thread(threads, current, "main", stackBytes);
        run = current;
        try {
            explorer.start();
        } catch (OutOfMemoryError refusal) {
            link.send("unable", Link.toHex(String.valueOf(refusal.getMessage())));
            Runtime.getRuntime().halt(70);
        }
        watch(current);
        run = null;
        current.end(threads.activeCount() > 0);
    }

    /** Tells the referee where a slow run is, and ends the process once nobody listens. */
    private void watch(Run current) throws InterruptedException {
        for (int tick = 1; true; tick++) {
            explorer.join(WATCHDOG_MILLIS);
            if (!explorer.isAlive()) {
                return;
            }
            try {
                if (Integer.bitCount(tick) == 1) {
                    current.report(explorer.getStackTrace());
                } else {
                    link.send("=");
                }
            } catch (OutOfMemoryError heapIsFull) {
                // The hand-in is about to meet it too.
            }
        }
    }
}
