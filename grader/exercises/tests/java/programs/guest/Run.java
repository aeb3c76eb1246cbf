package mazegrader.junit;

import java.util.ArrayList;
import java.util.List;
import mazegrader.guest.Platform;

/** One test class on fresh classes. A framework tells it what happens, and it tells the referee. */
public final class Run implements Runnable {
    /** The exit status when there is no memory left to say so. */
    static final int OUT_OF_MEMORY = 71;

    private static volatile Run current;

    final TestLoader tests = new TestLoader(new HandInLoader());
    private final Channel channel;
    private final List<Framework> frameworks;
    private final String className;
    private final List<String> keys;
    private final Prints prints = new Prints();
    private byte[] reserve = new byte[1 << 20];
    private volatile Throwable escaped;
    private volatile boolean hasEnded;
    /** What counts against a test even if the hand-in or the test catches it. */
    private volatile Noted noted;
    private volatile String falseEquality = "";
    private long lapBegan = FairClock.nowIfRunning();

    @SuppressWarnings("serial")
    static final class Noted extends Error {
        final String kind;

        Noted(String kind, String text) {
            super(text);
            this.kind = kind;
        }
    }

    Run(Channel channel, List<Framework> frameworks, String className, List<String> keys) {
        this.channel = channel;
        this.frameworks = frameworks;
        this.className = className;
        this.keys = keys;
        current = this;
        channel.send("begun");
    }

    /** Thrown in place of the part of a test that does not compile with this hand-in. */
    public static Error gap(int number) {
        return note("<gap>", Integer.toString(number));
    }

    public static Error exit(int status) {
        return note("<exit>", Integer.toString(status));
    }

    private static Error note(String kind, String text) {
        Noted error = new Noted(kind, text);
        current.noted = current.noted == null ? error : current.noted;
        return error;
    }

    public static void noteFalseEquality() {
        if (Fences.caller(3).getModule().isNamed()) {
            current.falseEquality = Failures.frames(new Throwable().getStackTrace());
        }
    }

    @Override
    public void run() {
        try {
            Platform.reseed(className.hashCode());
            Class<?> type = tests.loadClass(className);
            for (Framework framework : frameworks) {
                framework.run(type, keys, this);
            }
            hasEnded = true;
        } catch (Throwable error) {
            reserve = null;
            escaped = error;
        }
    }

    void entered(String key) {
        channel.send("enter", key);
    }

    /** The referee restarts its clock here and after the test, and the guest waits for that. */
    void started(String key, String title) {
        try {
            Platform.reseed(key.hashCode());
        } catch (ReflectiveOperationException triedAtTheStart) {
            throw new AssertionError(triedAtTheStart);
        }
        channel.send("start", key, Failures.shortened(title, 200), lap());
        channel.receive();
        lap();
    }

    /** The status is passed, failed or aborted. The key may be a group's. */
    void finished(String key, String status, Throwable error) {
        List<String> fields = new ArrayList<>(List.of("finish", key, noted == null ? status : "failed",
                lap(), Long.toString(Timeouts.takeLongest()), falseEquality,
                FairClock.isAnotherThreadBusy() ? "busy" : ""));
        Failures.describe(noted == null ? error : noted, fields);
        noted = null;
        falseEquality = "";
        synchronized (this) {
            prints.send(channel.link);
            prints.beginAnew();
            channel.send(fields.toArray(new String[0]));
        }
        channel.receive();
        lap();
    }

    /** Nanoseconds since the last call. They count only in a survey, where the clock always runs. */
    private String lap() {
        long began = lapBegan;
        lapBegan = FairClock.nowIfRunning();
        return Long.toString(lapBegan - began);
    }

    synchronized void sayWhere(Thread main) {
        String frames = Failures.frames(main.getStackTrace());
        prints.send(channel.link);
        channel.send("where", frames);
    }

    /** What has escaped JUnit, as a lack of memory does, belongs to the test or group under way. */
    void end() {
        List<String> fields = new ArrayList<>(List.of(hasEnded ? "done" : "escaped", lap()));
        if (!hasEnded) {
            prints.send(channel.link);
            Failures.describe(noted == null ? escaped : noted, fields);
        }
        channel.send(fields.toArray(new String[0]));
    }
}
