package mazegrader.junit;

import java.util.List;

/** Puts an exception into words. Its methods may be the hand-in's, and may throw. */
final class Failures {
    private static final int MAX_TEXT = 20_000, MAX_FRAMES = 40, MAX_CAUSES = 4;

    /** Adds, for it and each cause: kind, whether it is an assertion, message, expected, got, frames. */
    static void describe(Throwable error, List<String> fields) {
        for (int depth = 0; error != null && depth < MAX_CAUSES; depth++) {
            String kind = error instanceof Run.Noted noted ? noted.kind : error.getClass().getName();
            String[] words = {shortened(kind, 200), "", "", "", "", ""};
            Throwable next = null;
            try {
                words[5] = frames(error.getStackTrace());
                words[1] = error instanceof AssertionError ? "assertion" : "";
                words[2] = shortened(error.getMessage(), MAX_TEXT);
                words[3] = compared(error, "getExpected");
                words[4] = compared(error, "getActual");
                Throwable[] others = error.getSuppressed();
                next = error.getCause() != null || others.length == 0 ? error.getCause() : others[0];
            } catch (Throwable unspeakable) {
                // Its kind is enough.
            }
            fields.addAll(List.of(words));
            error = next;
        }
    }

    /** The frames of the hand-in and the tests, a line each: whose, class, method and line. */
    static String frames(StackTraceElement[] stack) {
        StringBuilder text = new StringBuilder();
        int count = 0;
        for (StackTraceElement frame : stack) {
            boolean isTest = TestLoader.MODULE.equals(frame.getModuleName());
            boolean isOwn = Guest.files("hand-in").containsKey(frame.getClassName());
            if ((isTest || isOwn) && frame.getLineNumber() > 0 && count++ < MAX_FRAMES * (isTest ? 30 : 1)) {
                text.append(isTest ? "test " : "own ").append(shortened(frame.getClassName(), 300));
                text.append(' ').append(shortened(frame.getMethodName(), 100));
                text.append(' ').append(frame.getLineNumber()).append('\n');
            }
        }
        return shortened(text.toString(), MAX_TEXT);
    }

    static String shortened(String text, int length) {
        return text == null ? "" : text.substring(0, Math.min(text.length(), length));
    }

    /** With "=" before it, if there is one. By reflection, since a course may lack either library. */
    private static String compared(Throwable error, String getter) {
        try {
            if (error.getClass().getModule() != Failures.class.getModule()) {
                return "";
            }
            Object value = error.getClass().getMethod(getter).invoke(error);
            if (value != null && !(value instanceof String)) {
                value = value.getClass().getMethod("getStringRepresentation").invoke(value);
            }
            return value == null ? "" : "=" + shortened((String) value, MAX_TEXT);
        } catch (ReflectiveOperationException hasNone) {
            return "";
        }
    }
}
