package mazegrader.junit;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.misc.Unsafe;
import sun.management.ManagementFactoryHelper;

/**
 * A clock that stands still while the tests' threads wait for a core. It counts the time in which all
 * of them sleep, and half of their CPU time, since this JVM lacks the optimising compiler.
 */
final class FairClock {
    static final long TICK_NANOS = 10_000_000;
    private static final long BUSY_NANOS = 50_000_000;
    private static final Set<Thread> IGNORED = Collections.newSetFromMap(new IdentityHashMap<>());

    private static ThreadGroup root = Thread.currentThread().getThreadGroup();
    private static ThreadMXBean meter;
    private static Map<Long, Long> cpuTimes = new HashMap<>();
    private static long nanos;

    static void ignoreThreadsSoFar() {
        while (root.getParent() != null) {
            root = root.getParent();
        }
        IGNORED.addAll(threads());
    }

    /** Few tests need it, so it starts when it is first read. */
    @SuppressWarnings("deprecation")
    static synchronized long now() {
        if (meter == null) {
            start();
        }
        Map<Long, Long> before = cpuTimes;
        cpuTimes = new HashMap<>();
        for (Thread thread : threads()) {
            long id = thread.getId(), time = id > 0 ? meter.getThreadCpuTime(id) : 0;
            cpuTimes.put(id, time);
            nanos += Math.max(time - before.getOrDefault(id, 0L), 0) / 2;
        }
        return nanos;
    }

    static synchronized long nowIfRunning() {
        return meter == null ? 0 : now();
    }

    /** Whether a thread that a test has left behind keeps on working. */
    static boolean isAnotherThreadBusy() {
        long end = -1;
        while (isAnyRunnable()) {
            end = end < 0 ? now() + BUSY_NANOS : end;
            if (now() > end) {
                return true;
            }
            LockSupport.parkNanos(TICK_NANOS);
        }
        return false;
    }

    private static synchronized boolean isAnyRunnable() {
        for (Thread thread : threads()) {
            if (thread != Thread.currentThread() && thread.getState() == Thread.State.RUNNABLE) {
                return true;
            }
        }
        return false;
    }

    private static void start() {
        Unsafe.getUnsafe().ensureClassInitialized(ManagementFactory.class);
        // The public factory would also ask for the library that dumps the heap.
        meter = ManagementFactoryHelper.getThreadMXBean();
        Thread ticker = new Thread(root, FairClock::tick, "clock", 1 << 18, false);
        ticker.setDaemon(true);
        IGNORED.add(ticker);
        ticker.start();
    }

    private static void tick() {
        while (true) {
            Thread.interrupted();
            LockSupport.parkNanos(TICK_NANOS);
            try {
                synchronized (FairClock.class) {
                    now();
                    nanos += isAnyRunnable() ? 0 : TICK_NANOS;
                }
            } catch (OutOfMemoryError heapIsFull) {
                // The test is about to meet it too.
            }
        }
    }

    private static List<Thread> threads() {
        Thread[] all = new Thread[root.activeCount() + 8];
        List<Thread> found = new ArrayList<>();
        for (int i = root.enumerate(all) - 1; i >= 0; i--) {
            if (!IGNORED.contains(all[i])) {
                found.add(all[i]);
            }
        }
        return found;
    }
}
