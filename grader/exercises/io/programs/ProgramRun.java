package mazegrader.guest;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HexFormat;

/** One input: calls the program's main, and reports what it printed and how it ended. */
final class ProgramRun implements Runnable {
    private static final int MAX_TEXT = 1000;
    private static final int MANY_THREADS = 60;

    private final Link link;
    private final Program program;
    private final Output errors = new Output();
    private final Streams streams;
    private byte[] reserve = new byte[1 << 17];  // Room to report an OutOfMemoryError in.
    private StackTraceElement[] stack = {};
    private String ending = "returned";
    private String kind = "";
    private String text = "";

    /** The fields are those of the protocol's run command. */
    ProgramRun(Link link, Program program, String[] fields, boolean needsFiles)
            throws IOException, ReflectiveOperationException {
        this.link = link;
        this.program = program;
        byte[] given = HexFormat.of().parseHex(fields[1]);
        streams = new Streams(this, given, Integer.parseInt(fields[2]), fields[3].equals("1"));
        if (needsFiles) {
            streams.connectDescriptors(given);
        }
    }

    @Override
    public void run() {
        link.send("=");
        try {
            Class<?> type = program.loadAfresh();
            Thread.currentThread().setContextClassLoader(type.getClassLoader());
            call(type);
        } catch (Throwable error) {
            reserve = null;
            ending = "memory";
            raised(error);
        }
    }

    boolean hasFailed() {
        return !ending.equals("returned");
    }

    void printedTooMuch() {
        ending = "too_much";
        stack = new Throwable().getStackTrace();
        end(true);
        Runtime.getRuntime().halt(0);
    }

    synchronized void report(StackTraceElement[] frames, boolean inFull) {
        streams.send(link, inFull);
        errors.send(link);
        link.send(program.frames("trace", frames));
    }

    synchronized void end(boolean threadsLeft) {
        report(stack, ending.equals("returned") || ending.equals("raised"));
        link.send("end", ending, threadsLeft ? "1" : "0", Link.toHex(kind), Link.toHex(text));
    }

    /** Any main that the launcher of a recent Java would start. */
    private void call(Class<?> type) throws ReflectiveOperationException {
        Method main = null;
        for (Method method : type.getDeclaredMethods()) {
            Class<?>[] parameters = method.getParameterTypes();
            boolean takesWords = parameters.length == 1 && parameters[0] == String[].class;
            if (method.getName().equals("main")
                    && (takesWords || parameters.length == 0 && main == null)) {
                main = method;
            }
        }
        if (main == null) {
            ending = "missing";
            return;
        }
        Object owner = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            owner = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(owner, main.getParameterCount() == 0 ? null : new Object[] {new String[0]});
    }

    private void raised(Throwable error) {
        while (error.getCause() != null && (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        stack = error.getStackTrace();
        kind = Link.shortened(error.getClass().getName(), MAX_TEXT);
        String message = error.getMessage();
        text = message == null ? "" : Link.shortened(message, MAX_TEXT);
        if (text.contains("unable to create native thread")) {
            ending = Thread.activeCount() >= MANY_THREADS ? "threads" : "thread_stack";
        } else if (text.contains("Too many open files")) {
            ending = "open_files";
        } else if (!(error instanceof OutOfMemoryError)) {
            ending = "raised";
        }
    }
}
