package gradertrace;

import java.io.OutputStream;
import java.io.PrintStream;

/** Goes into the traced copy of a program, and reports on which line of the output each print is. */
public final class Watcher extends OutputStream {
    /** Later, the tracer may have fallen silent on the statement that prints. */
    private static final int MAX_LINES = 40;
    private static PrintStream original;

    private int line = 1;

    public static <T> T watch(T arguments) {
        if (original == null) {
            original = System.out;
            System.setOut(new PrintStream(new Watcher()));
        }
        return arguments;
    }

    /** Once main is over, the events take the place of what it has printed. */
    public static void handOut() {
        if (Tracer.depth == 0) {
            PrintStream out = original == null ? System.out : original;
            out.print("\0" + Tracer.text());
            out.flush();
        }
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int at = offset; at < offset + length && line <= MAX_LINES; at++) {
            if (at == offset || bytes[at - 1] == '\n') {
                Tracer.called("print", line, 0);
            }
            line += bytes[at] == '\n' ? 1 : 0;
        }
    }
}
