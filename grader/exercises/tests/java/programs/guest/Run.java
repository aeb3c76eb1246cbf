package mazegrader.junit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mazegrader.guest.Platform;

/**
 * One test class on fresh classes. A framework tells it what happens, and it tells the referee.
 * With no class's name, it chooses the witnesses.
 */
public final class Run implements Runnable {
    /** The exit status when there is no memory left to say so. */
    static final int OUT_OF_MEMORY = 71;

    private static final int KEPT_EQUALITIES = 16, TRACED_EQUALITIES = 500;

    /** Null while no tests run. */
    static volatile Run current;

    final TestLoader tests = new TestLoader(new HandInLoader());
    private final Channel channel;
    private final List<Framework> frameworks;
    private final String command, className;
    private final List<String> keys;
    private final Prints prints = new Prints();
    private byte[] reserve = new byte[1 << 20];
    private volatile Throwable escaped;
    private volatile boolean hasEnded;
    /** What counts against a test even if the hand-in or the test catches it. */
    private volatile Noted noted;
    private volatile String falseEquality = "";
    /** What the hand-in's equals has told a test: in the one under way, and by the key of those that passed. */
    private final List<Equality> equalities = new ArrayList<>();
    private final Map<String, List<Equality>> unchecked = new LinkedHashMap<>();
    private int equalityCount;
    private long lapBegan = FairClock.nowIfRunning();

    private record Equality(Object self, Object other) {}

    @SuppressWarnings("serial")
    static final class Noted extends Error {
        final String kind;

        Noted(String kind, String text) {
            super(text);
            this.kind = kind;
        }
    }

    Run(Channel channel, List<Framework> frameworks, String command, String className, List<String> keys) {
        this.channel = channel;
        this.frameworks = frameworks;
        this.command = command;
        this.className = className;
        this.keys = keys;
        Steps.allow(Long.MAX_VALUE, command.equals("try"));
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
        if (current != null && current.noted == null) {
            current.noted = error;
        }
        return error;
    }

    /** Only an answer to the tests counts. To find out who has asked is too slow for an inner loop. */
    public static void noteEquality(Object self, Object other, boolean otherAgrees) {
        Run run = current;
        if (run == null) {
            return;
        } else if (!otherAgrees && Fences.caller(3).getModule().isNamed()) {
            run.falseEquality = self.getClass().getName();
        } else if (otherAgrees && !Guest.files("witnesses").isEmpty()
                && (++run.equalityCount > TRACED_EQUALITIES || Fences.caller(3).getModule().isNamed())) {
            synchronized (run.equalities) {
                if (run.equalities.size() == KEPT_EQUALITIES) {
                    run.equalities.remove(KEPT_EQUALITIES - 1);
                }
                run.equalities.add(new Equality(self, other));
            }
        }
    }

    @Override
    public void run() {
        try {
            Platform.reseed(className.hashCode());
            Witnesses witnesses = new Witnesses(tests.getParent());
            if (className.isEmpty()) {
                witnesses.choose(channel);
            }
            for (Framework framework : className.isEmpty() ? List.<Framework>of() : frameworks) {
                framework.run(tests.loadClass(className), keys, this);
            }
            hasEnded = true;
            check(witnesses);
        } catch (Throwable error) {
            reserve = null;
            escaped = error;
        }
    }

    /** It comes after the last test, so that making the witnesses can change the outcome of none. */
    private void check(Witnesses witnesses) {
        if (!unchecked.isEmpty()) {
            channel.send("checking");
        }
        for (Map.Entry<String, List<Equality>> test : unchecked.entrySet()) {
            for (Equality each : test.getValue()) {
                if (witnesses.refute(each.self, each.other)) {
                    channel.send("liar", test.getKey(), each.self.getClass().getName());
                    break;
                }
            }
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
        Steps.allow(Long.MAX_VALUE, command.equals("try"));
        channel.send("start", key, Failures.shortened(title, 200), lap());
        channel.receive();
        lap();
    }

    /** The status is passed, failed or aborted. The key may be a group's. */
    void finished(String key, String status, Throwable error) {
        synchronized (equalities) {
            if (status.equals("passed") && !equalities.isEmpty()) {
                unchecked.put(key, List.copyOf(equalities));
            }
            equalities.clear();
            equalityCount = 0;
        }
        List<String> fields = new ArrayList<>(List.of("finish", key, noted == null ? status : "failed",
                lap(), Long.toString(Timeouts.takeLongest()), falseEquality,
                unchecked.containsKey(key) ? "unchecked" : "",
                FairClock.isAnotherThreadBusy() ? "busy" : ""));
        Failures.describe(noted == null ? error : noted, fields);
        if (command.equals("trace")) {
            channel.send("trace", Calls.trace(tests.getParent()));
        }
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
