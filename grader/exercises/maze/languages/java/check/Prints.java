package mazegrader.check;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** The end of what the Explorer printed on one maze. Printing for all would bury the verdict. */
final class Prints {
    private static final int KEPT_BYTES = 8000;
    private static final int KEPT_LINES = 20;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

    /** With `passOn`, the prints appear as they are made, as somebody at a breakpoint needs. */
    static void takeOverStreams(boolean passOn) {
        System.setIn(InputStream.nullInputStream());
        if (passOn) {
            return;
        }
        OutputStream byTrial = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
                Trial trial = Trial.CURRENT.get();
                if (trial != null && !trial.isOver()) {
                    trial.prints.add(bytes, from, length);
                }
            }
        };
        System.setOut(new PrintStream(byTrial, true, StandardCharsets.UTF_8));
        System.setErr(System.out);
    }

    private synchronized void add(byte[] bytes, int from, int length) {
        kept.write(bytes, from, length);
        if (kept.size() > 4 * KEPT_BYTES) {
            byte[] all = kept.toByteArray();
            kept.reset();
            kept.write(all, all.length - KEPT_BYTES, KEPT_BYTES);
        }
    }

    synchronized List<String> lastLines() {
        String text = kept.toString(StandardCharsets.UTF_8).stripTrailing();
        List<String> lines = Arrays.asList(text.isEmpty() ? new String[0] : text.split("\\R"));
        if (lines.size() > KEPT_LINES) {
            lines = lines.subList(lines.size() - KEPT_LINES, lines.size());
            lines.set(0, "[...]");
        }
        return lines;
    }
}
