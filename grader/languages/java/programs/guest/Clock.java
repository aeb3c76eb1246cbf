package mazegrader.guest;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * What a hand-in calls in place of the JDK, so that its pauses pass at once and its clocks move
 * ahead by as much. Only the thread that does the work skips its pauses: one that waits for it, or
 * watches over it, sleeps as it would at home. So does a pause too long to be an animation's.
 */
public final class Clock {
    /** Pairs of a call and the method here that replaces it, for {@link ClassFile#redirect}. */
    public static final String[] CALLS = {
        "java/lang/Thread.sleep(J)V", "sleep",
        "java/lang/Thread.sleep(JI)V", "sleep",
        "java/lang/Thread.sleep(Ljava/time/Duration;)V", "sleep",
        "java/util/concurrent/TimeUnit.sleep(J)V", "sleep",
        "java/util/concurrent/locks/LockSupport.parkNanos(J)V", "parkNanos",
        "java/lang/System.currentTimeMillis()J", "currentTimeMillis",
        "java/lang/System.nanoTime()J", "nanoTime",
        "java/time/Instant.now()Ljava/time/Instant;", "instant",
        "java/time/LocalDateTime.now()Ljava/time/LocalDateTime;", "localDateTime",
        "java/time/LocalTime.now()Ljava/time/LocalTime;", "localTime",
    };
    /** Twenty seconds, as in clock.py. */
    private static final long LONGEST_PAUSE_NANOS = 20_000_000_000L;
    private static final AtomicLong SKIPPED_NANOS = new AtomicLong();

    /** The thread that last did some of the graded work. */
    public static volatile Thread worker;

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (millis < 0 || !skips(TimeUnit.MILLISECONDS.toNanos(millis) + nanos)) {
            Thread.sleep(millis, nanos);
        }
    }

    public static void sleep(Duration pause) throws InterruptedException {
        sleep(TimeUnit.NANOSECONDS, TimeUnit.NANOSECONDS.convert(pause));
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        if (!skips(unit.toNanos(amount))) {
            unit.sleep(amount);
        }
    }

    public static void parkNanos(long nanos) {
        if (!skips(nanos)) {
            LockSupport.parkNanos(nanos);
        }
    }

    public static long currentTimeMillis() {
        return System.currentTimeMillis() + SKIPPED_NANOS.get() / 1_000_000;
    }

    public static long nanoTime() {
        return System.nanoTime() + SKIPPED_NANOS.get();
    }

    public static Instant instant() {
        return Instant.now().plusNanos(SKIPPED_NANOS.get());
    }

    public static LocalDateTime localDateTime() {
        return LocalDateTime.now().plusNanos(SKIPPED_NANOS.get());
    }

    public static LocalTime localTime() {
        return localDateTime().toLocalTime();
    }

    /** A hand-in's threads have a group of their own, which is what activeCount() counts. */
    private static boolean skips(long nanos) {
        Thread thread = Thread.currentThread();
        boolean skips = 0 < nanos && nanos < LONGEST_PAUSE_NANOS && !thread.isInterrupted()
                && (thread == worker || Thread.activeCount() == 1);
        if (skips) {
            SKIPPED_NANOS.addAndGet(nanos);
        }
        return skips;
    }
}
