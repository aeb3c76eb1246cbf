package mazegrader.junit.open;

import java.util.concurrent.locks.LockSupport;
import mazegrader.junit.Run;
import mazegrader.junit.Steps;

/** All that a hand-in's classes can call. None of it can earn a point. */
public final class Guard {
    private static final int TRIES = 200;
    private static final long PAUSE_NANOS = 5_000_000;

    /** A test may start more short-lived threads than the sandbox allows at once. They take turns. */
    public static void start(Object thread) {
        for (int tries = 1; true; tries++) {
            try {
                ((Thread) thread).start();
                return;
            } catch (OutOfMemoryError noRoom) {
                if (tries == TRIES) {
                    throw noRoom;
                }
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    /** A variant of a hand-in calls it in each loop and method. */
    public static void step() {
        Steps.take();
    }

    /** In place of System.exit, which would take the other tests with it. */
    public static void exit(int status) {
        throw Run.exit(status);
    }

    /** Asked before a hand-in's equals: would a value that is not the hand-in's agree? */
    public static boolean agrees(Object self, Object other) {
        try {
            return other != null
                    && (other.getClass().getClassLoader() != null && !(other instanceof Enum)
                            || other.equals(self));
        } catch (RuntimeException broken) {
            return false;
        }
    }

    /** The answer of a hand-in's equals. A yes to another object is noted. */
    public static boolean answer(Object self, Object other, boolean otherAgrees, boolean isEqual) {
        if (isEqual && self != other) {
            Run.noteEquality(self, other, otherAgrees);
        }
        return isEqual;
    }
}
