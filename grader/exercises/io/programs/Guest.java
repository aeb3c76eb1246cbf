package mazegrader.guest;

import java.util.HexFormat;
import java.util.Locale;

/** Runs a Java program on one input after the other. It avoids lambdas, which start slowly. */
public final class Guest {
    private static final int WATCHDOG_MILLIS = 500;
    /** Twice that of a main thread at home, and small enough for endless recursion to end soon. */
    private static final long STACK_BYTES = 16L << 20;
    private static final String DESCRIPTOR = Link.toHex("java/io/FileDescriptor");
    private static final Locale LOCALE = Locale.getDefault();
    private static final ThreadGroup THREADS = new ThreadGroup("hand-in");

    private static volatile ProgramRun current;

    public static void main(String[] arguments) throws Exception {
        Platform.fixImmutableOrder();
        Platform.reseed(0);  // A JDK on which this fails must fail before "ready".
        Link link = Platform.takeOverStreams();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                if (current != null) {  // The program has called System.exit.
                    current.end(true);
                }
            }
        });
        try {
            serve(link);
        } finally {
            Runtime.getRuntime().halt(70);
        }
    }

    private static void serve(Link link) throws Exception {
        Program program = null;
        Program arriving = new Program();
        boolean namesDescriptors = false;
        link.send("ready");
        while (true) {
            String[] fields = link.receive();
            if (fields[0].equals("file")) {
                arriving.add(Link.fromHex(fields[1]), fields[2], HexFormat.of().parseHex(fields[3]));
                namesDescriptors |= fields[3].contains(DESCRIPTOR);
            } else if (fields[0].equals("load")) {
                arriving.entryName = Link.fromHex(fields[1]);
                program = arriving;
                arriving = new Program();
            } else if (fields[0].equals("run")) {
                Locale.setDefault(LOCALE);
                Platform.reseed(0);
                supervise(link, new ProgramRun(link, program, fields, namesDescriptors));
            } else {
                System.exit(0);  // Only an orderly exit writes the class archive.
            }
        }
    }

    /** Until the last thread that would keep a JVM alive, it tells the referee where that is. */
    private static void supervise(Link link, ProgramRun run) throws InterruptedException {
        Thread thread = new Thread(THREADS, run, "main", STACK_BYTES);
        current = run;
        try {
            thread.start();
        } catch (OutOfMemoryError refusal) {
            link.send("unable", Link.toHex(String.valueOf(refusal.getMessage())));
            Runtime.getRuntime().halt(70);
        }
        for (int tick = 0; thread != null; ) {
            thread.join(WATCHDOG_MILLIS);
            try {
                if (!thread.isAlive()) {
                    thread = run.hasFailed() ? null : anotherThread();
                } else if (Integer.bitCount(++tick) == 1) {
                    run.report(thread.getStackTrace(), false);
                } else {
                    link.send("=");
                }
            } catch (OutOfMemoryError heapIsFull) {
                // The program is about to meet it too.
            }
        }
        current = null;
        run.end(THREADS.activeCount() > 0);
    }

    private static Thread anotherThread() {
        Thread[] threads = new Thread[THREADS.activeCount() + 1];
        for (int left = THREADS.enumerate(threads); left > 0; left--) {
            if (!threads[left - 1].isDaemon()) {
                return threads[left - 1];
            }
        }
        return null;
    }
}
