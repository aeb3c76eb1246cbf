package mazegrader.junit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import mazegrader.guest.Link;
import mazegrader.guest.Platform;
import mazegrader.guest.Resources;

/** Serves the referee's commands: takes a hand-in and tests, and runs one test class at a time. */
public final class Guest {
    private static final int WATCHDOG_MILLIS = 250, PROVED_THREADS = 48;
    private static final long STACK_BYTES = 8 << 20;

    /** What the referee has sent, by kind and name. */
    private static final Map<String, Map<String, byte[]>> FILES = new HashMap<>();

    static Map<String, byte[]> files(String kind) {
        return FILES.getOrDefault(kind, Map.of());
    }

    /** The arguments name the frameworks that the course's jars have. */
    public static void main(String[] arguments) throws Exception {
        Platform.fixImmutableOrder();
        Platform.reseed(0);  // A JDK on which this fails must fail before "ready".
        Link link = Platform.takeOverStreams();
        Fences.raise();
        List<Framework> frameworks = new ArrayList<>();
        for (String name : arguments) {
            Class<?> type = Class.forName("mazegrader.junit." + name);
            frameworks.add((Framework) type.getDeclaredConstructor().newInstance());
        }
        Surroundings surroundings = new Surroundings();
        FairClock.ignoreThreadsSoFar();
        link.send("ready");
        Channel channel = new Channel(link);
        try {
            while (true) {
                serve(channel, frameworks, surroundings);
            }
        } catch (OutOfMemoryError heapIsFull) {
            Runtime.getRuntime().halt(Run.OUT_OF_MEMORY);
        } catch (Throwable bug) {
            channel.send("failure", bug.toString());
        } finally {
            Runtime.getRuntime().halt(70);
        }
    }

    private static void serve(Channel channel, List<Framework> frameworks, Surroundings surroundings)
            throws Exception {
        List<byte[]> fields = channel.receive();
        String command = Channel.text(fields.get(0));
        if (command.equals("files")) {
            Map<String, byte[]> files = new LinkedHashMap<>();
            for (int i = 2; i < fields.size(); i += 2) {
                files.put(Channel.text(fields.get(i)), fields.get(i + 1));
                Resources.offerIfUsedBy(fields.get(i + 1));
            }
            FILES.put(Channel.text(fields.get(1)), files);
        } else if (command.equals("prove")) {
            channel.send(proof());
        } else if (command.equals("quit")) {
            System.exit(0);  // Only an orderly exit writes the list of loaded classes.
        } else if (!command.equals("go")) {
            List<String> keys = new ArrayList<>();
            for (byte[] key : fields.subList(2, fields.size())) {
                keys.add(Channel.text(key));
            }
            if (command.equals("survey")) {
                FairClock.now();
            }
            surroundings.restore();
            if (command.equals("calls")) {
                Calls.run(channel, Long.parseLong(Channel.text(fields.get(1))), keys);
            } else {
                watch(new Run(channel, frameworks, command, Channel.text(fields.get(1)), keys));
            }
        }
    }

    /** Takes half of the heap, and half as many threads as a hand-in may. */
    private static String proof() {
        try {
            byte[] memory = new byte[(int) Math.min(Runtime.getRuntime().maxMemory() / 2, 1 << 30)];
            Arrays.fill(memory, (byte) 1);
            for (int count = 0; count < PROVED_THREADS; count++) {
                new Thread(LockSupport::park).start();
            }
            return "proved";
        } catch (OutOfMemoryError refusal) {
            return refusal.toString();
        }
    }

    /** Tells the referee where a slow test is, and ends the process once nobody listens. */
    private static void watch(Run run) {
        Thread thread = new Thread(new ThreadGroup("main"), run, "main", STACK_BYTES);
        thread.setContextClassLoader(run.tests);
        thread.start();
        while (true) {
            try {
                thread.join(WATCHDOG_MILLIS);
                if (!thread.isAlive()) {
                    break;
                }
                run.sayWhere(thread);
            } catch (InterruptedException | OutOfMemoryError causedByTheHandIn) {
                // The test goes on, and is about to meet a full heap too.
            }
        }
        run.end();
    }
}
