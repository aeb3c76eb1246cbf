package mazegrader.guest;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Standard input and output for one run. */
final class Streams extends OutputStream {
    private static final int SHOWN_BYTES = 20_000;

    private final ProgramRun run;
    private final int maxBytes;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final StringJoiner reads = new StringJoiner(",");
    private long lastRead = -1;
    /** Input and output. They are kept, since a file closes when nothing refers to it. */
    private RandomAccessFile[] files;
    private File outputFile;

    Streams(ProgramRun run, byte[] given, int maxBytes, boolean notesReads) {
        this.run = run;
        this.maxBytes = maxBytes;
        System.setOut(new PrintStream(this, false, StandardCharsets.UTF_8));
        System.setIn(notesReads
                ? new Keyboard(given) : new BufferedInputStream(new ByteArrayInputStream(given)));
    }

    /** Gives one line at a time, so that the run sees each time the program waits for one. */
    private final class Keyboard extends ByteArrayInputStream {
        Keyboard(byte[] given) {
            super(given);
        }

        @Override
        public int read() {
            noteRead();
            return super.read();
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            noteRead();
            int end = pos;
            while (end < count && end - pos < length && buf[end++] != '\n') {}
            return super.read(into, offset, end > pos ? end - pos : length);
        }

        @Override
        public byte[] readAllBytes() {
            noteRead();
            return super.readAllBytes();
        }

        @Override
        public int available() {
            return 0;
        }
    }

    /** For a program that opens FileDescriptor.in or .out. Its next run takes a new process. */
    void connectDescriptors(byte[] given) throws IOException, ReflectiveOperationException {
        File input = new File(System.getenv("TMPDIR"), ".stdin");
        outputFile = new File(System.getenv("TMPDIR"), ".stdout");
        Files.write(input.toPath(), given);
        files = new RandomAccessFile[] {
            new RandomAccessFile(input, "r"), new RandomAccessFile(outputFile, "rw")};
        for (String name : new String[] {"fd", "handle"}) {
            Field field = FileDescriptor.class.getDeclaredField(name);
            field.setAccessible(true);
            field.set(FileDescriptor.in, field.get(files[0].getFD()));
            field.set(FileDescriptor.out, field.get(files[1].getFD()));
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (files == null) {
            printed.write(bytes, offset, Math.min(length, maxBytes + 1));
        } else {
            files[1].write(bytes, offset, length);
        }
        if (size() > maxBytes) {
            run.printedTooMuch();
        }
    }

    void send(Link link, boolean inFull) {
        try {
            byte[] all = files == null
                    ? printed.toByteArray() : Files.readAllBytes(outputFile.toPath());
            int length = Math.min(all.length, inFull ? maxBytes + 1 : SHOWN_BYTES);
            synchronized (reads) {
                link.send("printed", HexFormat.of().formatHex(all, 0, length), reads.toString());
            }
        } catch (IOException deleted) {
            throw new UncheckedIOException(deleted);
        }
    }

    private void noteRead() {
        synchronized (reads) {
            if (size() > lastRead) {
                lastRead = size();
                reads.add(lastRead + ":" + lastRead);
            }
        }
    }

    private long size() {
        return files == null ? printed.size() : outputFile.length();
    }
}
