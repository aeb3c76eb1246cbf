package mazegrader.junit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** What JUnit's time-outs call in place of the JDK, so that they go by the {@link FairClock}. */
public final class Timeouts {
    private static final AtomicLong LONGEST = new AtomicLong();

    /** The longest time-out since the last call, in nanoseconds. */
    static long takeLongest() {
        return LONGEST.getAndSet(0);
    }

    public static long currentTimeMillis() {
        return FairClock.now() / 1_000_000;
    }

    public static long nanoTime() {
        return FairClock.now();
    }

    public static long toMillis(Object timeout) {
        return toNanos(timeout) / 1_000_000;
    }

    public static long toNanos(Object timeout) {
        return declared(NANOSECONDS.convert((Duration) timeout));
    }

    public static Object get(Object future, long amount, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        long allowed = declared(unit.toNanos(amount)), start = FairClock.now();
        while (true) {
            try {
                return ((Future<?>) future).get(FairClock.TICK_NANOS, NANOSECONDS);
            } catch (TimeoutException notYet) {
                if (FairClock.now() - start >= allowed) {
                    throw notYet;
                }
            }
        }
    }

    public static ScheduledFuture<?> schedule(Object executor, Runnable task, long amount, TimeUnit unit) {
        long allowed = declared(unit.toNanos(amount)), start = FairClock.now();
        AtomicBoolean hasRun = new AtomicBoolean();
        Runnable look = () -> {
            if (FairClock.now() - start >= allowed && !hasRun.getAndSet(true)) {
                task.run();
            }
        };
        return ((ScheduledExecutorService) executor)
                .scheduleWithFixedDelay(look, FairClock.TICK_NANOS, FairClock.TICK_NANOS, NANOSECONDS);
    }

    private static long declared(long nanos) {
        LONGEST.accumulateAndGet(nanos, Math::max);
        return nanos;
    }
}
