package mazegrader.guest;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The guest's end of docs/developer/protocol.md. The process ends when the referee goes. */
public final class Link {
    private final InputStream in;
    private final OutputStream out;
    private final byte[] buffer = new byte[8192];
    private int next;
    private int filled;

    public Link(FileDescriptor from, FileDescriptor to) {
        in = new FileInputStream(from);
        out = new FileOutputStream(to);
    }

    public String[] receive() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (true) {
            int start = next;
            while (next < filled && buffer[next] != '\n') {
                next++;
            }
            line.write(buffer, start, next - start);
            if (next < filled) {
                next++;
                return line.toString(StandardCharsets.ISO_8859_1).split(" ", -1);
            }
            fill();
        }
    }

    /** One byte, which is how the referee answers a question. */
    int receiveAnswer() {
        if (next == filled) {
            fill();
        }
        return buffer[next++];
    }

    public void send(String... fields) {
        byte[] line = (String.join(" ", fields) + "\n").getBytes(StandardCharsets.ISO_8859_1);
        write(line, line.length);
    }

    synchronized void write(byte[] bytes, int length) {
        try {
            out.write(bytes, 0, length);
        } catch (IOException refereeIsGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void fill() {
        try {
            filled = in.read(buffer);
        } catch (IOException refereeIsGone) {
            filled = -1;
        }
        if (filled < 0) {
            Runtime.getRuntime().halt(0);
        }
        next = 0;
    }

    public static String toHex(String text) {
        return HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
    }

    public static String fromHex(String field) {
        return new String(HexFormat.of().parseHex(field), StandardCharsets.UTF_8);
    }

    public static String shortened(String text, int length) {
        return text.substring(0, Math.min(text.length(), length));
    }
}
