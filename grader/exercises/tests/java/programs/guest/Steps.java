package mazegrader.junit;

/** Stops a variant's endless loop without ending the process. A step is a round of a loop, or a call. */
public final class Steps {
    private static final long BRIEF_NANOS = 25_000_000, BETWEEN_LOOKS = 1 << 13;

    static long count;
    private static long most = Long.MAX_VALUE, deadline;
    private static boolean isBrief;

    @SuppressWarnings("serial")
    static final class UsedUp extends Error {
        UsedUp() {
            super("timed out after " + count + " steps");
        }
    }

    /** A brief run is also stopped once it has taken longer than a correct program would. */
    static void allow(long steps, boolean briefly) {
        count = 0;
        most = steps;
        isBrief = briefly;
    }

    public static void take() {
        if (++count > most) {
            throw new UsedUp();
        } else if (isBrief && count == BETWEEN_LOOKS) {
            deadline = FairClock.now() + BRIEF_NANOS;
        } else if (isBrief && count % BETWEEN_LOOKS == 0 && FairClock.now() > deadline) {
            most = count;
        }
    }
}
