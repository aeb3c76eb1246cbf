package mazegrader.junit;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import mazegrader.guest.Output;
import mazegrader.guest.Platform;

/** Makes one input's calls on fresh classes, and takes down their answers. See drivers.py. */
final class Calls implements Consumer<Object> {
    private static final int MAX_TEXT = 2000;
    private static final String TRACER = "gradertrace.Tracer", OPAQUE = "…";
    /** It holds an object, or an object's address. */
    private static final Pattern UNTELLING = Pattern.compile(OPAQUE + "|\\w@[0-9a-f]{5,8}\\b");

    /** For each call: its value, and its exception's class, message and frames. */
    private final List<String> answers = new ArrayList<>();

    static void run(Channel channel, long steps, List<String> drivers) throws ReflectiveOperationException {
        new Output();
        Run.current = null;
        for (String driver : drivers) {
            Calls calls = new Calls();
            HandInLoader loader = new HandInLoader();
            Platform.reseed(0);
            Steps.allow(steps, false);
            try {
                loader.loadClass(driver).getMethod("run", Consumer.class).invoke(null, calls);
            } catch (InvocationTargetException thrown) {
                calls.note(thrown.getCause());
            } catch (LinkageError unfit) {
                calls.note(unfit);
            }
            calls.answers.addAll(0, List.of("answers", Long.toString(Steps.count), trace(loader)));
            channel.send(calls.answers.toArray(new String[0]));
        }
    }

    /** Empty unless the hand-in's classes are its traced copy. */
    static String trace(ClassLoader handIn) {
        try {
            return Guest.files("hand-in").containsKey(TRACER)
                    ? (String) handIn.loadClass(TRACER).getMethod("text").invoke(null) : "";
        } catch (ReflectiveOperationException | RuntimeException | LinkageError broken) {
            return "";
        }
    }

    /** It is given itself for a call that has no value. */
    @Override
    public void accept(Object value) {
        if (value instanceof Steps.UsedUp end) {
            throw end;
        } else if (value instanceof Throwable error) {
            note(error);
        } else {
            String text = value == this ? "" : text(value, 4);
            boolean isTelling = text.length() <= MAX_TEXT && !UNTELLING.matcher(text).find();
            answers.addAll(List.of(isTelling ? text : OPAQUE, "", "", ""));
        }
    }

    private void note(Throwable error) {
        List<String> words = new ArrayList<>();
        Failures.describe(error instanceof ExceptionInInitializerError ? error.getCause() : error, words);
        answers.addAll(List.of("", error instanceof Steps.UsedUp ? "stopped" : words.get(0), words.get(2), words.get(5)));
    }

    /** The same for equal values, whichever kind of list, set or map holds them. */
    private static String text(Object value, int depth) {
        if (value instanceof CharSequence || value instanceof Character) {
            String mark = value instanceof Character ? "'" : "\"";
            return mark + value.toString().replace("\\", "\\\\").replace("\n", "\\n") + mark;
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value == null || value instanceof Boolean || value instanceof Number) {
            return String.valueOf(value);
        } else if (depth == 0) {
            return OPAQUE;
        } else if (value instanceof Optional<?> maybe) {
            return maybe.isEmpty() ? "Optional.empty" : "Optional[" + text(maybe.get(), depth - 1) + "]";
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return text(entry.getKey(), depth) + "=" + text(entry.getValue(), depth);
        }
        Object items = value instanceof Map<?, ?> map ? map.entrySet().toArray()
                : value instanceof Collection<?> all ? all.toArray() : value;
        if (!items.getClass().isArray() || Array.getLength(items) > MAX_TEXT) {
            return OPAQUE;
        }
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < Array.getLength(items); i++) {
            texts.add(text(Array.get(items, i), depth - 1));
        }
        if (value instanceof Set || value instanceof Map) {
            Collections.sort(texts);
        }
        return String.format(value instanceof Collection ? "[%s]" : "{%s}", String.join(", ", texts));
    }
}
