package mazegrader.junit;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import mazegrader.guest.Link;
import mazegrader.guest.Output;

/** The standard streams of a test class. What is printed is kept apart for each test. */
final class Prints extends OutputStream {
    private volatile Output current = new Output();

    Prints() {
        PrintStream stream = new PrintStream(this, false, StandardCharsets.UTF_8);
        System.setOut(stream);
        System.setErr(stream);
    }

    /** Leaves the streams as they are, since a test class may have set its own. */
    void beginAnew() {
        PrintStream out = System.out, err = System.err;
        InputStream in = System.in;
        current = new Output();
        System.setOut(out);
        System.setErr(err);
        System.setIn(in);
    }

    void send(Link link) {
        current.send(link);
    }

    @Override
    public void write(int value) {
        current.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        current.write(bytes, offset, length);
    }
}
