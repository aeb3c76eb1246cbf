package mazegrader.check;

import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.locks.LockSupport;

/** The Explorer on one maze, in a thread of its own and with fresh classes. */
final class Trial implements Runnable {
    /** The trial that a thread of the student's belongs to. */
    static final InheritableThreadLocal<Trial> CURRENT = new InheritableThreadLocal<>();
    private static final int TICK_MILLIS = 50;
    private static final int MAX_HALTS_CAUGHT = 20;

    /** Unwinds an Explorer whose run is over. Catching it changes nothing. */
    @SuppressWarnings("serial")
    private static final class Halt extends Error {}

    final Plan plan;
    final StandIn standIn;
    final Prints prints = new Prints();
    private final double secondsAllowed;
    private Entry entry;
    private int halts;

    /** Null if the Explorer returned a map, which is then to be judged. */
    String verdict;
    /** Names the text `check.fact_*` that tells how it ended. Null until it has. */
    volatile String fact;
    String returned;
    Throwable error;
    StackTraceElement[] stack = {};

    Trial(Plan plan, Assignment assignment) {
        this.plan = plan;
        standIn = new StandIn(this, plan, assignment);
        secondsAllowed = assignment.secondsAllowed(plan);
    }

    void hold(String explorer) throws ClassNotFoundException, Entry.Missing, InterruptedException {
        entry = new Entry(new FreshClasses().loadClass(explorer));
        Redirected.reseed(plan.width * 10007L + plan.height);
        // As in grading: enough to recurse at every step.
        long stackBytes = Math.min((2L << 20) + 4096L * plan.cellCount(), 1L << 30);
        Thread thread = new Thread(new ThreadGroup(plan.name), this, plan.name, stackBytes);
        thread.setDaemon(true);
        thread.start();
        double waited = 0;
        for (int tick = 1; !isOver() && thread.isAlive(); tick++) {
            thread.join(TICK_MILLIS);
            // Counted in ticks and in processor time, so that a busy machine fails nobody.
            waited += thread.getState() == Thread.State.RUNNABLE ? 0 : TICK_MILLIS / 1000.0;
            if (tick * TICK_MILLIS > 1000 * secondsAllowed && !isDebugged()) {
                long nanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
                if (Math.max(waited, nanos / 1e9) > secondsAllowed) {
                    end("time_limit", "time", null, thread.getStackTrace());
                }
            }
        }
        thread.join(TICK_MILLIS);
        abandon(thread);
        end("memory_limit", "memory", null, stack);  // Nothing else keeps run() from saying.
    }

    @Override
    public void run() {
        CURRENT.set(this);
        try {
            Object result = entry.call(standIn);
            returned = result instanceof String text ? text : null;
            end(returned == null ? "crashed" : null, "no_string", null, stack);
        } catch (Throwable thrown) {
            boolean isWrapped = thrown instanceof InvocationTargetException;
            Throwable cause = isWrapped ? thrown.getCause() : thrown;
            if (cause instanceof ExceptionInInitializerError && cause.getCause() != null) {
                cause = cause.getCause();
            }
            if (cause instanceof OutOfMemoryError) {
                end("memory_limit", "memory", null, cause.getStackTrace());
            } else if (cause == standIn.wallError) {
                end("hit_wall", "hit_wall", cause, cause.getStackTrace());
            } else {
                end("crashed", "crashed", cause, cause.getStackTrace());
            }
        }
    }

    boolean isOver() {
        return fact != null;
    }

    void halt(String verdict, String fact) {
        end(verdict, fact, null, new Throwable().getStackTrace());
        while (++halts > MAX_HALTS_CAUGHT) {
            Thread.interrupted();  // Stopping a thread interrupts it, and then it would not park.
            LockSupport.parkNanos(Long.MAX_VALUE);
        }
        throw new Halt();
    }

    /** The first ending counts. */
    private synchronized void end(
            String verdict, String fact, Throwable error, StackTraceElement[] stack) {
        if (!isOver()) {
            this.verdict = verdict;
            this.error = error;
            this.stack = stack;
            this.fact = fact;
        }
    }

    /** Time at a breakpoint must not count, and an endless loop is there to be paused. */
    private static boolean isDebugged() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().toString().contains("jdwp");
    }

    /** Since Java 20 a thread cannot be stopped. It then runs on until the check ends. */
    private static void abandon(Thread thread) {
        if (thread.isAlive()) {
            thread.setPriority(Thread.MIN_PRIORITY);
            try {
                Thread.class.getMethod("stop").invoke(thread);
            } catch (ReflectiveOperationException newerJava) {
                return;
            }
        }
    }
}
