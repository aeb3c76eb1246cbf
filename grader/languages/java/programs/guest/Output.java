package mazegrader.guest;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Replaces the standard streams, and keeps the beginning and the end of what is printed. */
public final class Output extends OutputStream {
    private static final int KEPT_BYTES = 4000;

    private final byte[] head = new byte[KEPT_BYTES];
    private final byte[] ring = new byte[KEPT_BYTES];
    private long size;

    public Output() {
        PrintStream stream = new Printer();
        System.setOut(stream);
        System.setErr(stream);
        System.setIn(InputStream.nullInputStream());
    }

    /** Many hand-ins print in their innermost loop. This spares that three layers of buffers. */
    private final class Printer extends PrintStream {
        Printer() {
            super(Output.this, false, StandardCharsets.UTF_8);
        }

        @Override
        public void print(String text) {
            byte[] bytes = String.valueOf(text).getBytes(StandardCharsets.UTF_8);
            write(bytes, 0, bytes.length);
        }

        @Override
        public synchronized void println(String text) {
            print(text);
            print(System.lineSeparator());
        }

        @Override
        public void println(Object value) {
            println(String.valueOf(value));
        }
    }

    @Override
    public void write(int value) {
        (size < KEPT_BYTES ? head : ring)[(int) (size++ % KEPT_BYTES)] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        while (length > 0) {
            int at = (int) (size % KEPT_BYTES);
            int count = Math.min(length, KEPT_BYTES - at);
            System.arraycopy(bytes, offset, size < KEPT_BYTES ? head : ring, at, count);
            size += count;
            offset += count;
            length -= count;
        }
    }

    public void send(Link link) {
        HexFormat hex = HexFormat.of();
        long total = size;
        int at = (int) (total % KEPT_BYTES);
        String older = total >= 2 * KEPT_BYTES ? hex.formatHex(ring, at, KEPT_BYTES) : "";
        String newer = total > KEPT_BYTES ? hex.formatHex(ring, 0, at) : "";
        String first = hex.formatHex(head, 0, (int) Math.min(total, KEPT_BYTES));
        link.send("output", first, older + newer, total > 2 * KEPT_BYTES ? "1" : "0");
    }
}
